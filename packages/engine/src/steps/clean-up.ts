import type { Outcome, StepFailure } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import { originsOf } from "../outcomes/outcome.js";
import type { Block } from "../plan/plan.js";
import type { Frame } from "../run/frame.js";
import type { Run } from "../run/run.js";

/** Notes where a block that runs always has stopped short in a cancelled run, so that the run's end can say so. */
export function noteCleanUpLeft({ run, record }: Frame, block: Block, outcome: Outcome): void {
  const never = block.steps.filter(({ key }) => !record.children?.get(key)?.done);
  if (outcome.status !== "cancelled" && (outcome.status !== "failed" || never.length === 0)) return;
  const { stopped, later } = run.cleanUpLeft;
  const waited = [...record.subtree(({ finished }) => !finished)].filter(
    ({ done, waits }) => done?.status === "cancelled" && waits?.size,
  );
  const origins = outcome.status === "failed" ? originsOf(outcome.error) : waited.map(({ path }) => path);
  stopped.push(...origins.filter((path) => !stopped.includes(path)));
  later.push(...never.map((step) => step.source.name ?? describe(step)));
}

/** What a cancelled run's clean-up left undone. With `reopen`, a resume can finish it. */
export function cleanUpError(run: Run): StepFailure | undefined {
  const { stopped, later } = run.cleanUpLeft;
  // A step that waits would only be cancelled again.
  const reopen = stopped.filter((path) => run.actionOf(run.history.at(path))?.flow === false);
  const step = reopen[0] ?? stopped[0];
  if (step === undefined || reopen.length + later.length === 0) return undefined;
  const rest = later.length > 0 ? ` These steps did not run: "${later.join('", "')}".` : "";
  const message = `The run is cancelled, but its clean-up stopped at "${stopped.join('", "')}".${rest}`;
  const error = { code: "CleanUpIncomplete", message, step };
  if (reopen.length === 0) return { ...error, guidance: "A cancelled run waits for nothing. Do those steps by hand." };
  const resume = (flag: string): string => `"catalyst resume ${shellWord(run.runId)} ${flag} ${shellWord(step)}"`;
  return {
    ...error,
    reopen,
    guidance: `To finish it, run ${resume("--retry")} or ${resume("--skip")}. To leave it, cancel again.`,
  };
}

function describe({ source, config, action }: Block["steps"][number]): string {
  const primary: unknown = Reflect.get(Object(config), action?.primaryProperty ?? "");
  return typeof primary === "string" ? `${source.action}: ${primary.trim().split("\n")[0]}` : source.action;
}
