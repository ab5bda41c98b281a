import { CatalystError } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";

interface Named {
  path: string;
  name?: string;
}

const LISTED = 10;

/** Whether `step` is this path, the step's name, or the end of the path. */
export function isCalled({ path, name }: Named, step: string): boolean {
  return name === step || path === step || path.endsWith(`/${step}`);
}

/** The one candidate that `step` means. `state` says what the candidates have in common. */
export function findStep<T extends Named>(step: string | undefined, candidates: readonly T[], state: string): T {
  const exact = candidates.find(({ path }) => path === step);
  const matches = exact ? [exact] : candidates.filter((candidate) => step === undefined || isCalled(candidate, step));
  if (matches[0] && matches.length === 1) return matches[0];
  const listed = (list: readonly T[]): string =>
    list
      .slice(0, LISTED)
      .map(({ path }) => path)
      .join(", ") + (list.length > LISTED ? ` and ${list.length - LISTED} more` : "");
  if (matches.length > 1) {
    const which = step === undefined ? "" : ` called "${step}"`;
    throw new CatalystError(
      `${matches.length} steps${which} are ${state}.`,
      "AmbiguousStep",
      `Name one by its path: ${listed(matches)}.`,
    );
  }
  const names = candidates.flatMap(({ path, name }) => [path, name ?? path]);
  const others = candidates.length > 0 ? `These are: ${listed(candidates)}.` : 'See "catalyst status".';
  throw new CatalystError(`No step "${step}" is ${state}.`, "StepNotFound", didYouMean(step ?? "", names, others));
}
