import type {
  ActionRegistry,
  Answer,
  Playbook,
  PlaybookOutline,
  RunError,
  RunReport,
  StepFailure,
  StepReport,
  WaitRequest,
} from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import type { Logged, PlaybookLoaded, RunEvent, Stored, StoredFailure } from "../journal/events.js";
import { grow, inFull, type LongValues } from "../journal/growing.js";
import { LONG_RUN } from "../journal/history.js";
import { NoteList } from "../journal/notes.js";
import { compile } from "../plan/compile.js";
import { outlineOf } from "../plan/outline.js";
import { Labels } from "./labels.js";
import type { ReadRun } from "./read.js";

/**
 * `values: false` leaves out configs and values, which may be large. With `brief`, a long run is reported from its
 * highlights, which takes no reading, unless it has too many of them.
 */
export function reportOf(
  run: ReadRun,
  actions: ActionRegistry,
  { values = true, brief }: { values?: boolean; brief?: boolean } = {},
): RunReport {
  const { stored, history } = run;
  const events = brief && history.count >= LONG_RUN ? history.highlights.events() : undefined;
  if (!events) return reportOfEvents(run, values, actions);
  const highlights = { ...stored, events: () => events, logFile: (name: string) => stored.logFile(name) };
  return { ...reportOfEvents({ ...run, stored: highlights }, false, actions), partial: history.highlights.partial };
}

function reportOfEvents(
  { stored, history, codec, result }: ReadRun,
  values: boolean,
  actions: ActionRegistry,
): RunReport {
  // A loop may call one child thousands of times.
  const outlines = new Map<string, PlaybookOutline>();
  const outline = ({ playbook, file, keys }: PlaybookLoaded): PlaybookOutline => {
    const loaded = { playbook: codec.display<Playbook>(playbook), file: codec.display<string | undefined>(file) };
    const key = stringifyJson([loaded, keys]);
    if (!outlines.has(key)) outlines.set(key, outlineOf(compile(loaded, actions, { keys })));
    return outlines.get(key) as PlaybookOutline;
  };
  const steps = new Map<string, StepReport>();
  const notes = new Map<string, StepReport["notes"]>();
  const allNotes = new NoteList();
  const givenUp = new Set<string>();
  const labels = new Labels(codec, actions);
  const skipped = new Set<string>();
  const longValues: LongValues = new Map();
  const errorOf = ({ code, step, details }: StoredFailure): RunError => {
    const { message, guidance } = codec.display<StepFailure>(details);
    return { code, message, guidance, step: step || null };
  };
  const open = result.status === "running" ? "running" : result.status === "cancelled" ? "cancelled" : "interrupted";

  const loadedAt = new Map<string, PlaybookLoaded>();
  /** A result that outlives an edit of its step belongs to the text that ran. */
  const pinToOldText = (edited: PlaybookLoaded): void => {
    const before = outline(edited);
    for (const step of steps.values()) {
      if ((step.caller ?? "") !== edited.path || !step.effect || step.endTime === undefined) continue;
      const config = labels.pin(step, before);
      if (values) step.config ??= config;
    }
  };

  for (const event of stored.events() as Iterable<RunEvent>) {
    labels.see(event);
    allNotes.see(event);
    if (values && event.type === "grow") grow(longValues, event);
    const { value } = values && event.type === "done" ? inFull(longValues, event) : (event as { value?: Stored });
    if (event.type === "reopen") {
      for (const path of [...event.open, ...event.again])
        Object.assign(steps.get(path) ?? {}, { status: open, endTime: undefined, error: undefined });
      for (const path of [...event.open, ...event.discard]) givenUp.delete(path);
      const discarded = new Set(event.discard);
      for (const byPath of discarded.size > 0 ? [steps, notes] : [])
        for (const path of byPath.keys()) if (within(path, discarded)) byPath.delete(path);
    }
    if (!("path" in event)) continue;
    const { path, at } = event;
    if (event.type === "playbook") {
      const edited = loadedAt.get(path);
      if (edited) pinToOldText(edited);
      loadedAt.set(path, event);
    }
    // An interceptor's note may come before its step's first event.
    if (event.type === "step-note") notes.set(path, { ...notes.get(path), [event.by]: codec.display(event.note) });
    if ((event.type === "start" || event.type === "done") && event.action !== undefined && !steps.has(path)) {
      const { action, name, site = path } = event;
      steps.set(path, {
        path,
        site,
        // A step's gates are under its path, but belong to its own playbook.
        caller:
          outlines.size > 0
            ? above(path).findLast((outer) => steps.get(outer)?.outline && !path.startsWith(`${outer}/gates/`))
            : undefined,
        action,
        name,
        label: action,
        effect: false,
        status: open,
        startTime: at,
        attempts: [],
        logs: [],
        answers: [],
      });
    }
    if (event.type === "done" && event.status === "skipped") givenUp.add(path);
    const step = steps.get(path);
    if (!step) continue;
    if (notes.has(path)) step.notes = notes.get(path);
    if ("logs" in event && event.logs) {
      const timestamp = new Date(at).toISOString();
      step.logs.push(...codec.display<Logged[]>(event.logs).map((entry) => ({ ...entry, step: path, timestamp })));
    }
    if (values && value !== undefined) step.value = codec.display(value);
    if (values && event.type === "result" && event.writes?.length)
      step.writes = Object.fromEntries(
        event.writes.map(([name, value]) => [codec.display(name), codec.display(value)]),
      );
    if (event.type === "settle" && event.how === "skip") skipped.add(path);
    if (event.type === "start") {
      skipped.delete(path);
      Object.assign(step, { effect: event.effect !== undefined, status: open, endTime: undefined, error: undefined });
      step.onlyReads = event.effect === "read" || undefined;
      if (values) step.config = codec.display(event.config);
      step.attempts.push({ startTime: at, logFile: event.log && stored.logFile(event.log) });
    } else if ((event.type === "result" || event.type === "retry") && event.error) {
      Object.assign(step.attempts.at(-1) ?? {}, { error: errorOf(event.error) });
    } else if (event.type === "done") {
      const { status = "completed", error } = event;
      step.status = status === "returned" ? "completed" : status === "break" ? "failed" : status;
      if (status === "completed" && skipped.has(path)) step.status = "skipped";
      Object.assign(step, { endTime: at, error: error && errorOf(error) });
    } else if (event.type === "answer" && event.answer !== "due") {
      step.answers.push({ ...codec.display<Answer>(event.answer), at });
    } else if (event.type === "wait" && event.refusal) {
      Object.assign(step.answers.at(-1) ?? {}, { refusal: codec.display(event.refusal) });
    } else if (event.type === "playbook") {
      step.outline = outline(event);
    } else if (event.type === "spend") {
      step.spending = history.spending.get(path);
      if (event.model && !step.models?.includes(event.model)) step.models = [...(step.models ?? []), event.model];
    }
  }

  const waits =
    result.waiting.length > 0
      ? history
          .openWaits()
          .map(({ record, wait }) => ({ ...codec.display<WaitRequest>(wait.request), step: record.path }))
      : [];
  for (const { step } of waits) {
    for (const path of [step, ...(result.status === "paused" ? above(step) : [])])
      Object.assign(steps.get(path) ?? {}, { status: "waiting" });
  }
  for (const step of steps.values()) if (step.status === open && within(step.path, givenUp)) step.status = "skipped";
  const { run, root, end } = history;
  const listed = allNotes.all((note) => codec.display(note));
  labels.apply(steps, root.playbook && outline(root.playbook));
  return {
    ...result,
    playbookName: run?.name ?? stored.legacy?.playbookName ?? "",
    playbook: codec.display(root.playbook?.playbook),
    outline: root.playbook && outline(root.playbook),
    file: codec.display(root.playbook?.file),
    cwd: run?.cwd,
    inputs: run ? codec.display(run.inputs) : (stored.legacy?.inputs ?? {}),
    labels: run?.labels ?? {},
    startTime: Date.parse(run?.imported?.startTime ?? stored.legacy?.startTime ?? "") || (run?.at ?? 0),
    endTime: end?.at,
    steps: [...steps.values()],
    waits,
    ...(listed.length > 0 ? { notes: listed } : {}),
    spending: root.spent,
  };
}

function above(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

function within(path: string, roots: Set<string>): boolean {
  return roots.has(path) || above(path).some((outer) => roots.has(outer));
}
