import { type ActionRegistry, CatalystError } from "@catalyst/definition";
import type { ScriptedAnswer, Stub, TestCase } from "./case.js";
import type { Report } from "./workbench.js";

/** A test that takes the way that a run took in the end, with each effect's last result as its stub. */
export function testFromRun(report: Report, actions: ActionRegistry): Omit<TestCase, "playbook"> {
  const { runId, status, inputs, outputs, error, waits, steps, playbook } = report;
  if (status !== "completed" && status !== "failed" && status !== "paused") {
    throw new CatalystError(
      `Run ${runId} is ${status}, so it has no outcome to expect.`,
      "RunNotEnded",
      "Choose one that completed, failed or waits.",
    );
  }
  const effects = steps.filter(({ effect, action }) => effect && action in actions);
  const stubs = effects.map(({ path, status: ended, value, writes, error: failure }): Stub => {
    // A failed gate is the gate's own result.
    const own =
      failure && !/^(GateFailed|Checkpoint)/.test(failure.code)
        ? { code: failure.code, message: failure.message }
        : undefined;
    const wait = ended === "waiting" ? waits.find(({ step }) => step === path)?.message : undefined;
    return { step: path, value: value ?? undefined, set: writes, error: own, wait };
  });
  // `a` also names `b/a`, so the longer path must be tried first.
  const depth = ({ step = "" }: Stub): number =>
    stubs.some((other) => step.endsWith(`/${other.step}`)) ? step.split("/").length : 0;
  const answers = steps.flatMap(({ path, effect, status: ended, answers: given }): ScriptedAnswer[] => {
    const last = effect || ended === "waiting" ? undefined : given.at(-1);
    return last ? [{ [last.decision]: path, choice: last.choices, comment: last.comment, by: last.by }] : [];
  });
  const some = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);
  const secret = (name: string): boolean =>
    playbook?.inputs?.some((input) => input.name === name && input.secret) === true;
  return {
    name: `does as run ${runId} did`,
    inputs: some(
      Object.fromEntries(
        Object.entries(inputs).map(([name, value]) => [name, secret(name) ? `made-up-${name}` : value]),
      ),
    ),
    env: some(Object.fromEntries((playbook?.secrets ?? []).map((name) => [name, `made-up-${name}`]))),
    stubs: some(stubs.toSorted((a, b) => depth(b) - depth(a))),
    answers: some(answers),
    expect: { status, outputs: some(outputs), error: error?.code, waiting: some(waits.map(({ step }) => step)) },
  };
}
