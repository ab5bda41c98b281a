import type { ActionRegistry, Host, RunReport, RunStatus, Spending, StepReport } from "@catalyst/definition";
import { APPROVALS, GATE_FILES, notesBy, SNAPSHOTS, WORKTREES } from "../notes/notes.js";
import { filesNow } from "./diff.js";

interface Line extends Pick<StepReport, "label" | "items"> {
  step: string;
}

/** `tree` is null where no snapshot was taken. `final` is whether the files ended as that tree, or now are. */
interface HeldFor {
  tree: string | null;
  final: boolean;
}

/** What vouches for a run's files, and for exactly which. */
export interface Receipt {
  runId: string;
  playbook: string;
  status: RunStatus;
  /** The files as the run ended or, until then, as they are. */
  tree: string | null;
  /** `recheck` is the checkpoint that ran the gate again. `pristine` has the changed paths that it saw unchanged. */
  gates: (Line & HeldFor & { passed: boolean; recheck?: string; pristine?: string[] })[];
  approvals: (Line &
    HeldFor & {
      decision: string;
      by: string | null;
      at: string;
      comment: string | null;
      refused: string | null;
      shown: string | null;
      changed: string[];
    })[];
  agents: (Line & { agent: string; models: string[]; usd: number | null; tokens: number | null })[];
  spending: Spending;
}

const GATE = /^(?:(.*)\/)?(gates|outputs|%gates-[^/]*)\/[^/]+$/;

export async function receiptOf(host: Host, actions: ActionRegistry, report: RunReport): Promise<Receipt> {
  const { runId, playbookName: playbook, status, steps, notes, spending = {} } = report;
  const snapshots = new Map(notesBy(notes, SNAPSHOTS).map((note) => [note.path, note]));
  const approvals = new Map(notesBy(notes, APPROVALS).map((note) => [note.path, note]));
  const chosen = new Map(notesBy(notes, GATE_FILES).map((note) => [note.path, note.differing]));
  const finals = await finalTrees(host, report);
  const heldFor = (folder = "", tree?: string): HeldFor => ({
    tree: tree ?? null,
    final: tree !== undefined && finals.get(folder) === tree,
  });
  const lineOf = ({ path, label, items }: StepReport): Line => ({ step: path, label, items });

  const gates = steps.flatMap((gate): Receipt["gates"] => {
    const [, owner = "", key] = GATE.exec(gate.path) ?? [];
    if (key === undefined || (gate.status !== "completed" && gate.status !== "failed")) return [];
    const passed = gate.status === "completed" && gate.value !== false;
    const pristine = chosen.get(gate.path)?.length ? chosen.get(gate.path) : undefined;
    if (!key.startsWith("%")) {
      const note = key === "gates" || owner === "" ? snapshots.get(owner) : undefined;
      return [{ ...lineOf(gate), passed, pristine, ...heldFor(note?.folder, note?.after?.tree) }];
    }
    // The key of a recheck holds the start of its tree.
    const { folder, approved } = approvals.get(owner) ?? {};
    const start = key.split("-")[2] as string;
    return [
      {
        ...lineOf(gate),
        passed,
        pristine,
        recheck: owner,
        ...heldFor(folder, approved?.tree.startsWith(start) ? approved.tree : start),
      },
    ];
  });
  const answers = steps.flatMap((step): Receipt["approvals"] =>
    (actions[step.action]?.does?.waits === "person" ? step.answers : []).map(
      ({ decision, by, at, comment, refusal }, index, all) => {
        const note = index === all.length - 1 && !refusal ? approvals.get(step.path) : undefined;
        return {
          ...lineOf(step),
          ...{
            decision,
            by: by ?? null,
            at: new Date(at).toISOString(),
            comment: comment ?? null,
            refused: refusal?.code ?? null,
          },
          ...heldFor(note?.folder, note?.approved?.tree),
          ...{ shown: note?.shown.tree ?? null, changed: note?.changed ?? [] },
        };
      },
    ),
  );
  const agents = steps
    .filter(({ action, effect }) => effect && actions[action]?.agent)
    .map((step) => ({
      ...lineOf(step),
      agent: agentOf(step),
      models: step.models ?? [],
      usd: step.spending?.usd ?? null,
      tokens: step.spending?.tokens ?? null,
    }));
  const tree = finals.get(snapshots.get("")?.folder ?? "") ?? null;
  return { runId, playbook, status, tree, gates, approvals: answers, agents, spending };
}

/** The last tree of each folder. A worktree whose changes are applied ends as the folder that they go to. */
async function finalTrees(host: Host, report: RunReport): Promise<Map<string, string>> {
  const finals = new Map<string, string>();
  const snapshots = notesBy(report.notes, SNAPSHOTS);
  const worktrees = notesBy(report.notes, WORKTREES);
  for (const { folder, after } of snapshots) if (after) finals.set(folder, after.tree);
  for (const note of [...snapshots.filter(({ path }) => path === ""), ...worktrees])
    finals.set(note.folder, (note.after ?? (await filesNow(host, report, note))).tree);
  for (const { folder, origin, merges } of worktrees.sort((a, b) => a.path.length - b.path.length))
    if (merges) finals.set(folder, finals.get(origin) ?? "");
  return finals;
}

function agentOf({ action, config }: StepReport): string {
  const { command, provider } = (config ?? {}) as { command?: string | string[]; provider?: string };
  return [action, command ?? provider ?? []].flat().join(" ");
}
