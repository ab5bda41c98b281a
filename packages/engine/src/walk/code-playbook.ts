import {
  CatalystError,
  type CodePlaybook,
  type CodePlaybookContext,
  isStateError,
  type Outcome,
  type PlaybookStep,
  type StepFailure,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { traceOf } from "../journal/references.js";
import { CANCELLED, failureOf, never, originsOf } from "../outcomes/outcome.js";
import { compile, keyOf, numbered } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import type { PlanStep } from "../plan/plan.js";
import type { Frame } from "../run/frame.js";
import { toData } from "../values/data.js";
import type { Scope } from "../values/scope.js";
import { runStep } from "./step.js";

/** Runs a playbook's `execute`. Each of its calls is a step, whose site holds a hash of the call and its turn. */
export function runCode(playbook: CodePlaybook, frame: Frame, scope: Scope): Promise<Outcome> {
  const { run, record } = frame;
  const unvisited = new Map([...(record.children ?? [])].filter(([, { start, done }]) => start ?? done));
  const counts = new Map<string, number>();
  const thrown = new WeakMap<object, StepFailure>();
  const running = new Set<Promise<unknown>>();
  let lastFailure: StepFailure | undefined;
  let turn: number | undefined = 0;
  let over = false;

  traceOf(run.codec.encode(scope.held("inputs")), run.secrets.traceEnvironment(frame.trace));

  /** The hash to record for a call, and then those that an earlier release would have. A secret counts by its id. */
  function* hashesOf(call: unknown): Generator<string> {
    for (const trace of [frame.trace, new Set(run.codec.texts.ids()), new Set<string>()])
      yield hashOf(run.codec.encodeTraced(call, trace));
  }

  return new Promise<Outcome>((resolve, reject) => {
    const end = async (outcome: Outcome): Promise<never> => {
      over = true;
      await Promise.allSettled(running);
      resolve(outcome);
      return never();
    };
    const differs = (how: string): Promise<never> => {
      const guidance =
        "Given the same results, `execute` must make the same calls. Undo the change, or start a new run.";
      const message = `The playbook "${playbook.name}" ${how}.`;
      return end({
        status: "failed",
        error: { code: "NondeterministicPlaybook", message, guidance, step: record.path },
      });
    };

    const call = async (source: PlaybookStep & { name: string }): Promise<unknown> => {
      if (over) return never();
      // Once calls overlap, their order may rightly differ from one run to the next.
      turn = turn === undefined || running.size > 0 ? undefined : turn + 1;
      const key = numbered(keyOf(source.name), counts);
      const [hash] = hashesOf([source.action, source.config]);
      const step = stepOf(source, key, `${hash}#${turn ?? ""}`, frame);
      const before = unvisited.get(key);
      unvisited.delete(key);
      const [oldHash, oldTurn] = before?.site?.split("#") ?? [];
      if (before && oldHash !== hash && ![...hashesOf([source.action, source.config])].includes(oldHash ?? ""))
        return differs(`now calls "${key}" with another action or config`);
      if (oldTurn && turn !== undefined && oldTurn !== String(turn))
        return differs(`now calls "${key}" in another order`);

      const attempt = (async (): Promise<Outcome | undefined> => {
        // Other chains of calls get their turn to replay, before any new work starts.
        for (let left = -1; !before && unvisited.size > 0 && unvisited.size !== left; ) {
          left = unvisited.size;
          await run.during(run.parts.host.tick());
        }
        return !before && unvisited.size > 0 ? undefined : runStep(step, frame, scope, true);
      })();
      running.add(attempt);
      const outcome = await attempt.catch((error: unknown) => {
        reject(error);
        return never();
      });
      running.delete(attempt);

      if (!outcome) return differs(`now calls "${key}" where it called "${[...unvisited.keys()][0]}"`);
      if (over) return never();
      if (outcome.status === "cancelled" || outcome.status === "returned") return end(outcome);
      lastFailure = "error" in outcome ? outcome.error : undefined;
      if (!lastFailure) return toData("value" in outcome ? outcome.value : undefined);
      const { message, code, guidance, metadata, value } = lastFailure;
      const error = Object.assign(new CatalystError(message, code, guidance), { metadata, value });
      thrown.set(error, lastFailure);
      throw error;
    };

    const context: CodePlaybookContext = {
      runId: run.runId,
      step: (name, action, config, options) =>
        call({ ...options, name, action, config: toData(config) }) as Promise<never>,
      readFile(path) {
        const names = Array.from(hashesOf(path), (hash) => `read-${hash.slice(0, 6)}`);
        return context.step(names.find((name) => record.children?.has(name)) ?? (names[0] as string), "file-read", {
          path,
        });
      },
      code: (texts, ...values) => ({
        parts: texts.raw.flatMap((text, at) =>
          at < values.length ? [{ text }, { value: values[at], source: "${…}" }] : [{ text }],
        ),
      }),
    };

    const execute = async (): Promise<never> => {
      try {
        const value = toData(await playbook.execute(toData(scope.get("inputs")) as Record<string, unknown>, context));
        if (unvisited.size > 0) return differs(`no longer calls "${[...unvisited.keys()][0]}"`);
        return end({ status: "returned", value: value === undefined || isRecord(value) ? value : { result: value } });
      } catch (error) {
        if (isStateError(error)) throw error;
        const own = {
          ...run.secrets.scrub(failureOf(error, record.path, "PlaybookThrew"), frame.trace),
          reopen: lastFailure && originsOf(lastFailure),
        };
        return end({ status: "failed", error: thrown.get(error as object) ?? own });
      }
    };
    frame.stop.listen(() => void end(CANCELLED));
    execute().catch(reject);
  });
}

function stepOf(source: PlaybookStep, key: string, site: string, frame: Frame): PlanStep {
  const { run, plan } = frame;
  const { steps, sites } = compile(
    { playbook: { name: "", defaults: plan.playbook.defaults, steps: [source] } },
    run.parts.catalog.registry,
  );
  // A script made by `context.code` is a map, yet it stands for the primary property.
  const step = steps.steps[0] as PlanStep;
  const primary = step.action?.primaryProperty;
  if (primary && isRecord(source.config) && Array.isArray(source.config.parts)) {
    return stepOf({ ...source, config: { [primary]: source.config } }, key, site, frame);
  }
  for (const inner of sites.values()) inner.literal = true;
  return Object.assign(step, { key, site });
}
