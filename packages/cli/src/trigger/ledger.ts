import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CatalystError, type PlaybookState } from "@catalyst/definition";
import type { RunReport } from "@catalyst/engine";
import { FileRunStore } from "@catalyst/persistence";
import { type Catalyst, createCatalyst } from "../catalyst.js";
import type { SharedRuns } from "../git/shared-runs.js";
import { runsFolder } from "../project/root.js";

const EVENTS = "events.txt";
const REFUSALS = "refused.jsonl";
const LINES_KEPT = 10_000;

/** What `trigger` remembers between jobs: on the runs branch or, in a project with no remote, in `.xe/runs/events/`. */
export class Ledger {
  readonly #folder: string;

  constructor(
    private readonly catalyst: Catalyst,
    private readonly shared: SharedRuns | undefined,
  ) {
    this.#folder = shared?.branch.folder ?? join(runsFolder(catalyst.root), "events");
  }

  /** The paused runs, here and on the branch, oldest first. */
  async paused(): Promise<{ state: PlaybookState; report: RunReport }[]> {
    const sources = [this.catalyst];
    if (await this.shared?.branch.refresh()) {
      const store = new FileRunStore({ runsDir: this.#folder });
      sources.push(await createCatalyst({ root: this.catalyst.root, store, projectActions: false }));
    }
    const found = new Map<string, { state: PlaybookState; report: RunReport }>();
    for (const source of sources) {
      for (const state of (await source.runs()).reverse()) {
        if (state.status === "paused") found.set(state.runId, { state, report: await source.report(state.runId) });
        else found.delete(state.runId);
      }
    }
    return [...found.values()];
  }

  /** Does the work while holding the run. With `once`, it throws `EventSeen` if that key has been used. */
  async hold<T>(
    runId: string,
    { fresh, once }: { fresh?: boolean; once?: string },
    work: () => Promise<T>,
  ): Promise<T> {
    const onClaim = (): void => {
      if (once === undefined) return;
      if (this.#lines(EVENTS).includes(once))
        throw new CatalystError("This event has been handled already.", "EventSeen");
      this.#write(EVENTS, [...this.#lines(EVENTS), once]);
    };
    const onRefusal = (): void =>
      this.#write(
        EVENTS,
        this.#lines(EVENTS).filter((line) => line !== once),
      );
    if (this.shared) return this.shared.hold(runId, { fresh, onClaim, onRefusal }, work);
    onClaim();
    return work().catch((error: unknown) => {
      onRefusal();
      throw error;
    });
  }

  async recordRefusal(refusal: object): Promise<void> {
    const line = JSON.stringify({ at: new Date().toISOString(), ...refusal });
    const change = (): void => this.#write(REFUSALS, [...this.#lines(REFUSALS), line]);
    if (this.shared) await this.shared.branch.update("Record a refusal", change);
    else change();
  }

  #lines(name: string): string[] {
    const file = join(this.#folder, name);
    return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  }

  #write(name: string, lines: string[]): void {
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(join(this.#folder, name), `${lines.slice(-LINES_KEPT).join("\n")}\n`);
  }
}
