import { createHash } from "node:crypto";
import type { RunReport, StepReport } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { type Box, type Drawing, draw } from "./graph/layout.js";
import { lanesOf } from "./graph/tree.js";
import { askedOf, LONGEST_LANE, type Row, type RunView, rowOf } from "./views.js";

type Place = Pick<Box, "x" | "y" | "width" | "height" | "group">;

/** What the page shows of a run, in parts that change apart. Its size does not grow with the run's length. */
export interface LiveView {
  facts: Pick<RunReport, "playbookName" | "status" | "error" | "startTime" | "endTime" | "spending" | "labels"> & {
    steps: number;
    /** The step to show when none has been chosen. */
    current?: string;
    failed?: Row;
  };
  waits: (RunView["waits"][number] & Pick<RunReport["waiting"][number], "refusal"> & { name: string })[];
  waitCount: number;
  /** The latest, newest first, by which the page tells who has answered a question that it showed. */
  answers: (StepReport["answers"][number] & { step: string })[];
  inputs: RunReport["inputs"];
  outputs: RunReport["outputs"];
  layout: Omit<Drawing, "boxes"> & { places: Place[] };
  boxes: Omit<Box, keyof Place>[];
}

export interface Rows {
  total: number;
  offset: number;
  rows: Row[];
  /** Where the selected step is among those that were found, or -1. */
  selected: number;
}

const WAITS_SHOWN = 200;
const ANSWERS_SHOWN = 10;
const ROWS_AT_A_TIME = 100;

export function liveView(report: RunReport): LiveView {
  const { playbookName, status, error, startTime, endTime, spending, labels, steps, waits, inputs, outputs } = report;
  const byPath = new Map(steps.map((step) => [step.path, step]));
  const refusals = new Map(report.waiting.map(({ step, refusal }) => [step, refusal]));
  const failed = byPath.get(error?.step ?? "");
  const current =
    failed ?? byPath.get(waits[0]?.step ?? "") ?? steps.findLast((step) => step.status === "running") ?? steps.at(-1);
  const { boxes, ...layout } = draw(lanesOf(report, LONGEST_LANE));
  const queued = report.waiting.filter(({ kind }) => kind === "queued").map(({ until: _, ...wait }) => wait);
  return {
    facts: {
      ...{ playbookName, status, error, startTime, endTime, spending, labels },
      ...{ steps: steps.length, current: current?.path, failed: failed && rowOf(failed) },
    },
    waits: [...queued, ...waits.slice(0, WAITS_SHOWN)].map((wait) => {
      const step = byPath.get(wait.step);
      const name = [...(step?.items ?? []), step?.label ?? wait.step].join(" › ");
      return { ...wait, name, asked: step ? askedOf(step) : "", refusal: refusals.get(wait.step) };
    }),
    waitCount: waits.length,
    answers: steps
      .flatMap(({ path, answers }) => answers.map((answer) => ({ ...answer, step: path })))
      .sort((a, b) => b.at - a.at)
      .slice(0, ANSWERS_SHOWN),
    inputs,
    outputs,
    layout: { ...layout, places: boxes.map(({ x, y, width, height, group }) => ({ x, y, width, height, group })) },
    boxes: boxes.map(({ x: _x, y: _y, width: _width, height: _height, group: _group, ...box }) => box),
  };
}

/** The parts that differ from those whose hashes the page has. It sends `have` back with its next request. */
export function changedParts(view: LiveView, had: string[]): { have: string; parts: Partial<LiveView> } {
  const entries = Object.entries(view);
  const hashes = entries.map(([, part]) => createHash("sha256").update(stringifyJson(part)).digest("hex").slice(0, 12));
  return { have: hashes.join("."), parts: Object.fromEntries(entries.filter((_, at) => hashes[at] !== had[at])) };
}

/** A stretch of the timeline. */
export function findRows(
  { steps }: RunReport,
  { text, offset, selected }: { text: string; offset: number; selected?: string },
): Rows {
  const wanted = text.trim().toLowerCase();
  const found = wanted
    ? steps.filter(({ path, label, items = [], action, status }) =>
        [path, ...items, label, action, status].join(" ").toLowerCase().includes(wanted),
      )
    : steps;
  return {
    total: found.length,
    offset,
    rows: found.slice(offset, offset + ROWS_AT_A_TIME).map(rowOf),
    selected: found.findIndex(({ path }) => path === selected),
  };
}
