import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isRunId, type RunFolder } from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
import { copyRun, linkJournal, linkLogs, removeRun } from "./copies/copy.js";
import { findRun, requireRun } from "./copies/find.js";
import { ifPresent, onDisk, textIfPresent } from "./disk.js";
import { Layout, type RunFiles } from "./layout.js";

/** Whole runs as files, for a caller that must not know where each part lies. */
export class FileRunFolder implements RunFolder {
  constructor(
    private readonly layout: Layout,
    readonly storeAt: RunFolder["storeAt"],
  ) {}

  get path(): string {
    return this.layout.root;
  }

  get uncommitted(): string[] {
    return [this.layout.locks, this.layout.history];
  }

  folderFor(name: string): string {
    return join(this.layout.root, name);
  }

  keptFolderFor(name: string): string | undefined {
    const kept = this.layout.writableKept();
    return kept && join(kept.root, name);
  }

  has(runId: string): boolean {
    if (!isRunId(runId)) return false;
    const { layout } = this;
    const exists = (): boolean =>
      layout.places().some((place) => place.active(runId).exists()) || layout.findArchived(runId) !== undefined;
    return onDisk(`look for run ${runId}`, exists);
  }

  journalOf(runId: string): string {
    const files = findRun(this.layout, runId);
    // One character for each byte, so that a line that was cut short is still the start of the whole one.
    return (
      (files && onDisk(`read ${files.journal}`, () => ifPresent(() => readFileSync(files.journal, "latin1")))) ?? ""
    );
  }

  copyFrom(path: string, runId: string): void {
    const { layout } = this;
    const from = requireRun(new Layout(path), runId);
    const [inTree, kept] = [layout.active(runId), layout.writableKept()?.active(runId)];
    onDisk(`copy run ${runId} to ${this.path}`, () => {
      if (kept) copyRun(from, kept, { sync: true });
      copyRun(from, inTree, { sync: false });
      if (kept) linkJournal(inTree, kept);
      // The run is no longer in the history, and takes its logs along.
      const archived = layout.findArchived(runId);
      if (!archived) return;
      linkLogs(archived, inTree);
      removeRun(archived);
    });
  }

  remove(runId: string): void {
    if (!isRunId(runId)) return;
    const { layout } = this;
    onDisk(`remove run ${runId}`, () => {
      for (const files of [...this.#activeCopies(runId), layout.findArchived(runId)]) if (files) removeRun(files);
    });
  }

  attach(runId: string, name: string, text: string): void {
    const files = requireRun(this.layout, runId);
    const copies = this.layout.isArchived(files) ? [files] : this.#activeCopies(runId).filter((copy) => copy.exists());
    for (const file of copies.map(({ folder }) => join(folder, name)))
      onDisk(`write ${file}`, () => replaceFile(file, text, { sync: true }));
  }

  attachment(runId: string, name: string): string | undefined {
    const files = findRun(this.layout, runId);
    return files && onDisk(`read ${name} of run ${runId}`, () => textIfPresent(join(files.folder, name)));
  }

  #activeCopies(runId: string): RunFiles[] {
    return this.layout.writablePlaces().map((place) => place.active(runId));
  }
}
