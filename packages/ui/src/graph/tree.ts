import type { OutlineBlock, OutlineStep, PlaybookOutline } from "@catalyst/definition";

/** A playbook or, with its steps, a run. */
export interface Drawable {
  outline?: PlaybookOutline;
  steps?: { path: string; site: string; label?: string; status: string; caller?: string; outline?: PlaybookOutline }[];
}

/** One step of a playbook's text. All the rounds of a loop are one node. */
export interface Node {
  title: string;
  detail: string;
  /** Absent where no run has reached it. */
  status?: string;
  /** The round that its status comes from. */
  path?: string;
  rounds: number;
  /** How many of its rounds have each status, where those differ. */
  counts?: Record<string, number>;
  /** The positions of the siblings that it directly follows. */
  after: number[];
  lanes: Lane[];
}

type Step = NonNullable<Drawable["steps"]>[number];

/** What repeats a step: the items of a list, or only a loop that goes on until something holds. */
type Within = "list" | "loop" | undefined;

export interface Lane {
  label: string;
  nodes: Node[];
}

/** Of the rounds over a list, the one that most needs attention stands for all. Of any others, the last does. */
const URGENCY = ["skipped", "cancelled", "completed", "interrupted", "running", "failed", "waiting"];
const AROUND_FOLD = 8;

/** With `longest`, the middle of a longer sequence is folded, but for the steps that need attention. */
export function lanesOf({ outline, steps = [] }: Drawable, longest = Infinity): Lane[] {
  // A step's place is its site, after the places of the steps that called its playbook.
  const places = new Map<string | undefined, string>([[undefined, ""]]);
  const seen = new Map<string, Step[]>();
  for (const step of steps) {
    const place = `${places.get(step.caller)}\n${step.site}`;
    if (step.outline) places.set(step.path, place);
    if (!seen.get(place)?.push(step)) seen.set(place, [step]);
  }

  const lanes = (blocks: OutlineBlock[], caller: string, within: Within): Lane[] =>
    blocks
      .filter((block) => block.steps.length > 0)
      .map(({ label, traits, steps: own }) => {
        const after = orderOf(own, traits?.parallel === true);
        const nodes = own.map((step, at) => node(step, caller, after[at] ?? [], withinOf(within, traits)));
        return { label: label === "steps" ? "" : label, nodes: nodes.length > longest ? folded(nodes) : nodes };
      });
  const node = (
    { site, name, label, action, summary = "", when, blocks }: OutlineStep,
    caller: string,
    after: number[],
    within: Within,
  ): Node => {
    const place = `${caller}\n${site}`;
    const all = seen.get(place) ?? [];
    const rounds = all.length;
    const step = within === "loop" ? all.at(-1) : mostUrgent(all);
    // What one round showed would not be true of the others.
    const shown = rounds === 1 && !blocks.some(({ traits }) => traits?.repeats) ? step?.label : undefined;
    const title = label === undefined ? name : (shown ?? label);
    const evaluated = title === undefined && shown?.startsWith(`${action}: `) && shown.slice(action.length + 2);
    const line = evaluated || (summary.split("\n")[0] ?? "");
    // A child that has completed is one box: what matters is where the run is now.
    const child = step?.outline && step.status !== "completed" ? lanes(step.outline.blocks, place, within) : [];
    return {
      title: `${title ?? action}${when === undefined ? "" : " ?"}`,
      detail: title ? [action, line].filter(Boolean).join(": ") : line,
      status: step?.status,
      path: step?.path,
      rounds,
      counts: countsOf(all),
      after,
      lanes: [...child, ...lanes(blocks, caller, within)],
    };
  };
  return lanes(outline?.blocks ?? [], "", undefined);
}

function withinOf(outer: Within, traits: OutlineBlock["traits"]): Within {
  if (outer === "list" || traits?.over !== undefined) return "list";
  return traits?.repeats ? "loop" : outer;
}

function mostUrgent(rounds: Step[]): Step | undefined {
  const urgency = ({ status }: Step): number => URGENCY.indexOf(status);
  return rounds.length > 0 ? rounds.reduce((most, step) => (urgency(step) >= urgency(most) ? step : most)) : undefined;
}

function countsOf(rounds: Step[]): Node["counts"] {
  const counts: Record<string, number> = {};
  for (const { status } of rounds) counts[status] = (counts[status] ?? 0) + 1;
  return Object.keys(counts).length > 1 ? counts : undefined;
}

/** A step without `dependsOn` follows all before it; only those that nothing else follows need an arrow. */
function orderOf(steps: OutlineStep[], parallel: boolean): number[][] {
  const positions = new Map(steps.map(({ name }, at) => [name, at]));
  const loose = new Set<number>();
  return steps.map(({ dependsOn }, at) => {
    const after = dependsOn?.flatMap((name) => positions.get(name) ?? []) ?? (parallel ? [] : [...loose]);
    for (const before of after) loose.delete(before);
    loose.add(at);
    return after;
  });
}

function folded(nodes: Node[]): Node[] {
  const urgent = nodes
    .flatMap(({ status = "" }, at) => (URGENCY.indexOf(status) > URGENCY.indexOf("completed") ? at : []))
    .slice(0, AROUND_FOLD);
  const kept: Node[] = [];
  const positions: number[] = [];
  let hidden = 0;
  for (const [at, node] of nodes.entries()) {
    const shown = at < AROUND_FOLD || at >= nodes.length - AROUND_FOLD || urgent.includes(at);
    if (shown || hidden === 0)
      kept.push(
        shown
          ? { ...node }
          : { ...node, path: undefined, rounds: 0, counts: undefined, lanes: [], detail: "in the timeline" },
      );
    hidden = shown ? 0 : hidden + 1;
    if (!shown)
      Object.assign(kept.at(-1) as Node, { title: `${hidden.toLocaleString("en")} more`, status: node.status });
    positions.push(kept.length - 1);
  }
  return kept.map((node, at) => ({
    ...node,
    after: [...new Set(node.after.map((before) => positions[before] as number))].filter((before) => before !== at),
  }));
}
