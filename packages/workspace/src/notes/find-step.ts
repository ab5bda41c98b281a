import { CatalystError, type RunReport, type StepReport } from "@catalyst/definition";
import { listed } from "./notes.js";

/** The step, or the round of a loop, that a person means by a path, a name, or the end of a path. */
export function findStep({ steps }: RunReport, given: string): Pick<StepReport, "path" | "startTime" | "endTime"> {
  const exact = steps.find(({ path }) => path === given);
  if (exact) return exact;
  const found = steps.filter(({ path, name }) => name === given || path.endsWith(`/${given}`));
  if (found.length === 1) return found[0] as StepReport;
  if (found.length > 1) {
    const paths = listed(found.map(({ path }) => path));
    throw new CatalystError(
      `Several steps are called "${given}".`,
      "AmbiguousStep",
      `Give one of their paths: ${paths}.`,
    );
  }
  const inRound = steps.filter(({ path }) => path.startsWith(`${given}/`));
  if (inRound[0]) return { path: given, startTime: inRound[0].startTime, endTime: inRound.at(-1)?.endTime };
  throw new CatalystError(`No step "${given}" has started.`, "StepNotFound", 'See "catalyst status --steps".');
}
