import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { CatalystError, type Host, type Outcome, type StepCall } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import { Git } from "../git/git.js";
import { APPROVALS, notesBy, type WorktreeNote } from "../notes/notes.js";
import type { Checkout, Snapshot, WorktreeSettings } from "../snapshots/checkout.js";
import { checkoutOf, commandToRedo, folderOf, inTurn, isTop, ownCheckoutOf, succeeded } from "./folder.js";
import { removeUnlessItHoldsWork, worktreesOf } from "./tidy.js";

export interface Setting {
  host: Host;
  settings?: WorktreeSettings;
}

/** The worktree of one step or round, and its note in the journal. */
export class StepWorktree {
  private constructor(
    private readonly setting: Setting,
    private readonly call: StepCall,
    /** The checkout that it is made from. */
    readonly origin: Checkout,
    public note: WorktreeNote,
  ) {}

  /** Makes it, or finds it again. Attempts share it, since a later one may mend what an earlier one did. */
  static async enter(setting: Setting, call: StepCall, { merges }: { merges: boolean }): Promise<StepWorktree> {
    const origin = (await checkoutOf(setting.host, call)) as Checkout;
    const earlier = call.note as WorktreeNote | undefined;
    if (earlier && !(earlier.clashed && call.stage === "new")) {
      const worktree = new StepWorktree(setting, call, origin, earlier);
      await worktree.#findAgain();
      return worktree;
    }
    const folder = `${worktreesOf(call.runId)}/${nameFor(call.path)}`;
    const before = await inTurn(origin, () => origin.take(call.runId));
    const note: WorktreeNote = { folder, origin: folderOf(setting.host, origin.top), before, state: "making", merges };
    const worktree = new StepWorktree(setting, call, origin, note);
    // Its finished steps are another run's, or worked in another folder.
    if (!earlier && call.stage === "resumed") throw worktree.#missing();
    await worktree.#saveLeftover();
    await worktree.#make(before);
    return worktree;
  }

  get #top(): string {
    return resolve(this.setting.host.root, this.note.folder);
  }

  /** As deep in the worktree as the step's folder is in its checkout. */
  get cwd(): string {
    const { cwd } = this.call;
    return join(this.#top, relative(this.origin.top, existsSync(cwd) ? realpathSync(cwd) : cwd));
  }

  async record(change: Partial<WorktreeNote>): Promise<void> {
    this.note = { ...this.note, ...change };
    await this.call.recordNote(this.note);
  }

  /** Notes the files as the step left them. */
  async leave(outcome: Outcome): Promise<Snapshot> {
    const after = await (await this.#checkout()).take(this.call.runId, { since: this.note.before });
    await this.record({ after, completed: succeeded(outcome) });
    return after;
  }

  async removeUnlessItHoldsWork(): Promise<void> {
    const reason = await removeUnlessItHoldsWork(this.setting.host, this.call.runId, this.note, () =>
      this.record({ state: "removed" }),
    );
    if (reason) this.call.warn(`Kept ${this.note.folder}: ${reason}.`);
  }

  async #checkout(): Promise<Checkout> {
    const checkout = await ownCheckoutOf(this.setting.host, this.note.folder);
    if (checkout) return checkout;
    throw this.#missing();
  }

  #missing(): CatalystError {
    const { runId, path } = this.call;
    const guidance = `Make it anew with "catalyst resume ${shellWord(runId)} --from ${shellWord(path)}".`;
    return new CatalystError(
      `The worktree ${this.note.folder} is gone, with what had been done in it.`,
      "WorktreeMissing",
      guidance,
    );
  }

  get #exists(): boolean {
    return isTop(this.setting.host, this.note.folder);
  }

  /** In another clone, or after it was removed, it is made again from a snapshot that nothing has come after. */
  async #findAgain(): Promise<void> {
    const { state, before, after, folder } = this.note;
    if (state === "ready" && this.#exists) {
      if (after) await this.record({ after: undefined, completed: false });
      return;
    }
    const waiting = notesBy(this.call.notes(), APPROVALS, this.call.path).findLast(
      (note) => note.folder === folder && !note.approved,
    );
    const hasNotBegun = state === "making" || this.call.stage === "new";
    const files = after ?? waiting?.shown ?? (hasNotBegun ? before : undefined);
    if (files && (await this.origin.has(files.tree))) await this.#make(files);
    await this.#checkout();
    if (after) await this.record({ after: undefined, completed: false });
  }

  async #make(files: Snapshot): Promise<void> {
    const { host, settings } = this.setting;
    const isFirst = files === this.note.before;
    await this.record({ state: "making" });
    await this.origin.addWorktree(this.#top, files, { settings, warn: (message) => this.call.warn(message) });
    // It is made with a detached HEAD, and its steps had gone on to a branch of their own.
    if (!isFirst && files.branch !== null && files.head !== null) {
      const git = new Git(host, this.note.folder);
      const ref = `refs/heads/${files.branch}`;
      if (!(await git.commitOf(ref))) await git.run(["update-ref", ref, files.head]);
      if ((await git.commitOf(ref)) === files.head) await git.run(["symbolic-ref", "HEAD", ref]);
    }
    await this.record({ state: "ready" });
  }

  /** The step had a worktree before it was told to begin anew. */
  async #saveLeftover(): Promise<void> {
    if (!this.#exists) return;
    const { tree } = await (await this.#checkout()).take(this.call.runId);
    const { before, folder } = this.note;
    if (tree !== before.tree)
      this.call.warn(
        `${folder} is made anew. To get the files that it had: ${commandToRedo(this.origin, before.tree, tree)}`,
      );
  }
}

/** Its last keys say whose it is, and the hash tells apart those that end alike. */
function nameFor(path: string): string {
  const hash = createHash("sha256").update(path).digest("hex").slice(0, 8);
  return `${path.replace(/[^\w-]+/g, "-").slice(-40)}-${hash}`;
}
