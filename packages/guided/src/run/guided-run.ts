import { join, resolve } from "node:path";
import { CatalystError, isCatalystError, type RunWriter } from "@catalyst/definition";
import { writeJson } from "../files.js";
import { outputPaths } from "../gates/list.js";
import type { GuideServices } from "../services.js";
import { prepareDirectory } from "../state/directory.js";
import {
  apply,
  conditionOf,
  isFinished,
  isNote,
  type Note,
  type NoteEvent,
  type RunState,
  replay,
  unfinishedBefore,
  withStatus,
} from "../state/state.js";
import { writeStateFile } from "../state/state-file.js";
import { engineNames, enginePlaybook } from "./engine-playbook.js";
import { writeEvents } from "./events-file.js";
import { writeLink } from "./find.js";

/** How long another command, such as `catalyst approve`, may hold the journal. */
const PATIENCE = 30_000;
/** The note that says that the engine and the notes before it agree. */
const CAUGHT_UP = "state_saved";

/**
 * A guided run on its journal. The engine holds the order and the gates, and alone completes a step. Who has taken
 * which step, and all else that the engine has no use for, is in notes between its events.
 */
export class GuidedRun {
  /** What to tell the user of how the run was found. */
  readonly notices: string[] = [];
  /** How many of the notes are in the journal. */
  #saved: number;

  private constructor(
    private readonly services: GuideServices,
    public journal: string,
    public state: RunState,
    private notes: NoteEvent[],
    /** The engine or the notes know of something that the other does not. */
    private behind = false,
  ) {
    this.#saved = notes.length;
  }

  /** Undefined where the journal is gone. */
  static async open(services: GuideServices, journal: string): Promise<GuidedRun | undefined> {
    try {
      const events = [...(await services.store.read(journal)).events()];
      const notes = events.filter(isNote);
      const state = replay(notes);
      const caughtUp = events.findLastIndex((event) => isNote(event) && event.note.type === CAUGHT_UP);
      const behind = events.slice(caughtUp + 1).some((event) => !isNote(event) || event.note.type === "step_skipped");
      return state && new GuidedRun(services, journal, state, notes, behind);
    } catch (error) {
      if (isCatalystError(error) && (error.code === "RunNotFound" || error.code === "RunEnded")) return undefined;
      throw error;
    }
  }

  static async begin(services: GuideServices, state: RunState): Promise<GuidedRun> {
    const run = new GuidedRun(services, "", state, []);
    await run.#newJournal(state);
    return run;
  }

  get directory(): string {
    return resolve(this.services.root, this.state.directory);
  }

  get journalBegan(): number {
    return this.notes[0]?.at ?? 0;
  }

  get revision(): number {
    return this.notes.length;
  }

  note(type: string, data: Note["data"] = {}, state?: Note["state"]): void {
    const event: NoteEvent = { type: "note", at: Date.now(), note: { type, data, state } };
    this.notes.push(event);
    apply(this.state, event);
  }

  hasNote(matches: (note: Note) => boolean): boolean {
    return this.notes.some(({ note }) => matches(note));
  }

  /** Goes on from `state` in a new journal. An engine run cannot change its order, or unfinish one step alone. */
  async restart(state: RunState): Promise<void> {
    await this.save();
    const old = this.journal;
    await this.#newJournal(state);
    await this.cancel(old);
  }

  async cancel(journal = this.journal): Promise<void> {
    await (await this.services.runs()).cancel(journal).catch((error: unknown) => {
      if (!isCatalystError(error) || error.code !== "RunEnded") throw error;
    });
  }

  /** Tells the engine that a step is done. It runs the gates, and the step's status says what it made of them. */
  async submit(id: string): Promise<void> {
    await this.#answer(id);
    await this.catchUp();
  }

  /** Skips the steps whose condition is false, and closes the run once every step is finished. */
  async settle({ skip = true } = {}): Promise<void> {
    await this.catchUp();
    const due = (): ReturnType<typeof withStatus> =>
      withStatus(this.state, "pending").filter(
        (step) => skip && unfinishedBefore(this.state, step).length === 0 && conditionOf(this.state, step) === false,
      );
    for (let steps = due(); steps.length > 0; steps = due())
      for (const { id, condition } of steps) this.skip(id, `auto-skipped: the condition "${condition}" is false`);
    await this.catchUp();
    const { completedAt, playbook } = this.state;
    if (completedAt || !playbook.steps.every(({ id }) => isFinished(this.state, id))) return;
    await this.save();
    const { closeRun } = await import("./closing.js");
    this.note("playbook_completed", { summary: closeRun(this.state, this.directory) });
  }

  skip(id: string, note: string | undefined): void {
    this.note("step_skipped", { step_id: id, note });
    this.behind = true;
  }

  /** Brings the notes and the engine into agreement, after an answer, a skip, a crash or another command. */
  async catchUp(): Promise<void> {
    if (!this.behind) return;
    const runs = await this.services.runs();
    const names = engineNames(this.state);
    const { steps } = this.state.playbook;
    for (let round = 0; round <= 2 * steps.length + 2; round++) {
      await this.#flush();
      const report = await runs.report(this.journal, { values: false });
      if (report.status === "cancelled")
        throw new CatalystError(`Run ${this.journal} was cancelled.`, "RunEnded", "Start over with --reset.");
      const statuses = new Map(report.steps.map(({ path, status }) => [path, status]));
      for (const step of steps) {
        const status = statuses.get(names.get(step.id) as string);
        if (status === "completed" && !isFinished(this.state, step.id))
          this.note("step_completed", { step_id: step.id, outputs: outputPaths(step) });
        if (status !== "failed") continue;
        this.note("step_failed", { step_id: step.id, note: report.error?.message ?? "It was rejected." });
        return this.restart(this.state);
      }
      const waiting = new Set(report.waits.map(({ step }) => step));
      const skipped = withStatus(this.state, "skipped").find(({ id }) => waiting.has(names.get(id) as string));
      if (report.status === "running") await (await this.#writer()).close();
      else if (report.status === "interrupted") await runs.resume(this.journal);
      else if (skipped) await this.#answer(skipped.id);
      else {
        this.behind = false;
        return this.note(CAUGHT_UP);
      }
    }
    throw new CatalystError(
      `Run ${this.journal} does not come to rest.`,
      "RunInterrupted",
      `See "catalyst status ${this.journal}".`,
    );
  }

  /** Puts the notes in the journal, and then derives the run directory's files from it. */
  async save(): Promise<void> {
    const { directory, journal, state } = this;
    await this.#flush();
    prepareDirectory(directory);
    const { file, startedAt, completedAt } = state;
    writeJson(join(directory, "playbook_parsed.json"), state.playbook);
    writeLink(this.services, {
      directory: state.directory,
      journal,
      file,
      startedAt,
      completed: completedAt !== null,
    });
    writeEvents(directory, journal, this.notes);
    writeStateFile(directory, state, journal, this.revision);
  }

  async #answer(id: string): Promise<void> {
    this.behind = true;
    await this.#flush();
    const step = engineNames(this.state).get(id) as string;
    const { status, error } = await (await this.services.runs()).answer(this.journal, { decision: "approve", step });
    if (status === "interrupted" && error) throw new CatalystError(error.message, error.code, error.guidance);
  }

  async #newJournal(state: RunState): Promise<void> {
    const runs = await this.services.runs();
    const playbook = enginePlaybook(state);
    const stem =
      state.runId
        .replace(/[^\p{L}\p{N}_-]+/gu, "-")
        .replace(/^-+/, "")
        .slice(0, 40) || "guided";
    for (let count = 1; ; count++) {
      try {
        const runId = count > 1 ? `${stem}-${count}` : stem;
        this.journal = (await runs.run(playbook, {}, { runId, labels: { guided: state.directory } })).runId;
        break;
      } catch (error) {
        if (!isCatalystError(error) || error.code !== "RunIdTaken") throw error;
      }
    }
    this.notes = [];
    this.#saved = 0;
    this.behind = false;
    const data = {
      playbook: state.playbook.name,
      file: state.file,
      run_id: state.runId,
      steps: state.playbook.steps.length,
    };
    this.note("playbook_loaded", data, structuredClone(state));
    this.note(CAUGHT_UP);
    await this.save();
  }

  async #flush(): Promise<void> {
    if (this.#saved === this.notes.length) return;
    const writer = await this.#writer();
    try {
      for (const event of this.notes.slice(this.#saved)) writer.append(event);
      await writer.flush(true);
      this.#saved = this.notes.length;
    } finally {
      await writer.close();
    }
  }

  async #writer(): Promise<RunWriter> {
    for (const deadline = Date.now() + PATIENCE; ; ) {
      try {
        return await this.services.store.open(this.journal);
      } catch (error) {
        if (!isCatalystError(error) || error.code !== "RunLocked" || Date.now() > deadline) throw error;
        await new Promise((again) => setTimeout(again, 25));
      }
    }
  }
}
