import { type OutlineBlock, type OutlineStep, type PlaybookOutline, textOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Report, ReportedStep } from "./workbench.js";

/** Whether `pattern` is the path, or its last parts. */
export function isStep(path: string, pattern: string): boolean {
  const wanted = pattern.split("/");
  const parts = path.split("/").slice(-wanted.length);
  return parts.length === wanted.length && wanted.every((part, at) => part === "*" || part === parts[at]);
}

export function* stepsIn(blocks: OutlineBlock[]): Generator<OutlineStep> {
  for (const step of blocks.flatMap(({ steps }) => steps)) {
    yield step;
    yield* stepsIn(step.blocks);
  }
}

/** Finds each step of a run in its playbook. */
export function sourcesOf(report: Report): (step: ReportedStep) => { outline?: PlaybookOutline; source?: OutlineStep } {
  const outlines = new Map([
    [undefined, report.outline],
    ...report.steps.map(({ path, outline }) => [path, outline] as const),
  ]);
  const sites = new Map<PlaybookOutline | undefined, Map<string, OutlineStep>>();
  return ({ caller, site }) => {
    const outline = outlines.get(caller);
    if (!sites.has(outline))
      sites.set(outline, new Map(Array.from(stepsIn(outline?.blocks ?? []), (step) => [step.site, step])));
    return { outline, source: sites.get(outline)?.get(site) };
  };
}

/** A config as a person would write it: a script is text, with its values in place. */
export function readable(config: unknown): unknown {
  if (Array.isArray(config)) return config.map(readable);
  if (!isRecord(config)) return config;
  const { parts } = config;
  if (Array.isArray(parts) && parts.every((part) => isRecord(part) && ("text" in part || "source" in part)))
    return parts.map((part) => part.text ?? textOf(part.value)).join("");
  return Object.fromEntries(Object.entries(config).map(([key, inner]) => [key, readable(inner)]));
}
