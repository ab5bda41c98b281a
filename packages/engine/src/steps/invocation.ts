import type { Answer } from "@catalyst/definition";
import type { Invocation } from "../invoke/invocation.js";
import { hashOf } from "../plan/hash.js";
import { describeStep, mentions } from "../plan/plan.js";
import { remainingBudget } from "../run/budget.js";
import type { Task } from "../run/frame.js";

/** The next attempt at a step's effect. */
export function invocationOf(
  { step, record, path, scope, frame, wanted }: Task,
  answer: Answer | undefined,
): Invocation {
  const { run, plan, cwd, queue, stop, trace } = frame;
  const { history, codec, parts } = run;
  const files = (): string[] =>
    [...record.lineage()]
      .flatMap(({ playbook }) => playbook?.file ?? [])
      .map((file) => parts.host.files.resolve(codec.decode<string>(file)));
  return {
    step: describeStep(step, frame.secret),
    path,
    name: step.source.name,
    cwd,
    env: frame.env.values,
    authoredEnv: frame.env.authored,
    inherited: frame.inherited,
    artifacts: mentions(plan, "$run") ? run.artifacts : undefined,
    queue,
    grace: frame.grace,
    // What an agent runs is not the author's, and so never gets the keyboard.
    terminal:
      frame.interactive && !step.action?.agent
        ? { lend: run.options.lendTerminal, keepsStdout: wanted || frame.secret === true }
        : undefined,
    playbook: { name: plan.playbook.name, owner: plan.playbook.owner, file: plan.file, files },
    authored: step.literal ? undefined : step.config,
    variables: scope,
    earlier: record,
    answer,
    log: `${history.count + 1}-${step.key.replace(/[^\w-]/g, "_").slice(0, 60)}`,
    stop,
    trace,
    idempotencyKey: () => `${history.run?.nonce}-${hashOf([path, record.keyGenerations])}`,
    remainingBudget: () => remainingBudget(frame),
    record: (note) => run.record({ ...note, path }, record),
  };
}
