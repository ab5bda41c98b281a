import { stripVTControlCharacters } from "node:util";
import {
  CatalystError,
  type OpenWait,
  type OutlineBlock,
  type OutlineStep,
  type RunReport,
  type StepReport,
  textOf,
} from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import { type Drawing, draw } from "./graph/layout.js";
import { lanesOf } from "./graph/tree.js";
import { readInside } from "./project-files.js";

export type Row = Pick<
  StepReport,
  "path" | "label" | "items" | "action" | "status" | "startTime" | "endTime" | "effect"
>;

export interface RunView extends Omit<RunReport, "steps" | "outline" | "waits"> {
  /** `asked` differs when the same step asks again. */
  waits: (OpenWait & { asked: string })[];
  rows: Row[];
  drawing: Drawing;
}

export interface StepView extends Omit<StepReport, "outline" | "attempts" | "config" | "value"> {
  config: Field[];
  value: Field[];
  attempts: (Omit<StepReport["attempts"][number], "logFile"> & { stdout?: string; stderr?: string })[];
}

/** A map's entry, or with no name a whole value. */
export interface Field {
  name?: string;
  text: string;
}

export const LONGEST_LANE = 60;
const LONGEST_TEXT = 100_000;

export function runView({ steps, outline, waits, ...run }: RunReport): RunView {
  const asked = new Map(steps.map((step) => [step.path, askedOf(step)]));
  return {
    ...run,
    waits: waits.map((wait) => ({ ...wait, asked: asked.get(wait.step) ?? "" })),
    rows: steps.map(rowOf),
    drawing: draw(lanesOf({ outline, steps }, LONGEST_LANE)),
  };
}

export function rowOf({ path, label, items, action, status, startTime, endTime, effect }: StepReport): Row {
  return { path, label, items, action, status, startTime, endTime, effect };
}

export function askedOf({ attempts, answers }: StepReport): string {
  return `${attempts.at(-1)?.startTime}-${answers.length}`;
}

export function stepView(root: string, report: RunReport, path: string, { logs }: { logs: boolean }): StepView {
  const step = report.steps.find((other) => other.path === path);
  if (!step) throw new CatalystError(`The run has no step "${path}".`, "StepNotFound");
  const log = (file: string | undefined, stream: string): string | undefined => {
    const found =
      file === undefined || !logs ? undefined : readInside(root, `${file}.${stream}.log`, LONGEST_TEXT, "end");
    return found && `${found.cut ? `… the start is in ${found.path}\n` : ""}${stripVTControlCharacters(found.text)}`;
  };
  const { outline: _, ...rest } = step;
  return {
    ...rest,
    config: fieldsOf(configOf(report)(step)),
    value: fieldsOf(step.value),
    attempts: step.attempts.map(({ logFile, ...attempt }) => ({
      ...attempt,
      stdout: log(logFile, "stdout"),
      stderr: log(logFile, "stderr"),
    })),
  };
}

/** A report leaves out a config that is as authored. */
export function configOf({ outline, steps }: RunReport): (step: StepReport) => unknown {
  const outlines = new Map([[undefined, outline], ...steps.map((step) => [step.path, step.outline] as const)]);
  const all = (blocks: OutlineBlock[]): OutlineStep[] =>
    blocks.flatMap((block) => block.steps.flatMap((step) => [step, ...all(step.blocks)]));
  const sites = new Map<unknown, Map<string, unknown>>();
  return ({ config, caller, site }) => {
    const own = outlines.get(caller);
    if (config === undefined && !sites.has(own))
      sites.set(own, new Map(all(own?.blocks ?? []).map((step) => [step.site, step.config])));
    return config ?? sites.get(own)?.get(site);
  };
}

function fieldsOf(value: unknown): Field[] {
  const shown = (inner: unknown): string => {
    const code =
      isRecord(inner) &&
      Array.isArray(inner.parts) &&
      inner.parts.every((part) => isRecord(part) && ("text" in part || "source" in part))
        ? inner.parts
        : undefined;
    const text = code
      ? code.map((part) => part.text ?? textOf(part.value)).join("")
      : typeof inner === "string"
        ? inner
        : stringifyJson(inner, null, 2);
    return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}\n… of ${text.length} characters` : text;
  };
  if (value === undefined || value === null) return [];
  if (!isRecord(value) || Object.keys(value).length > 50) return [{ text: shown(value) }];
  return Object.entries(value).flatMap(([name, inner]) => (inner === undefined ? [] : { name, text: shown(inner) }));
}
