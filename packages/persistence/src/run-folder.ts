import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CatalystError, type RunFolder } from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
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

  has(runId: string): boolean {
    return this.#find(runId) !== undefined;
  }

  journalOf(runId: string): string {
    const files = this.#find(runId);
    // One character for each byte, so that a line that was cut short is still the start of the whole one.
    return (
      (files && onDisk(`read ${files.journal}`, () => ifPresent(() => readFileSync(files.journal, "latin1")))) ?? ""
    );
  }

  copyFrom(path: string, runId: string): void {
    const from = requireRun(new Layout(path), runId);
    const [present, to] = [this.#find(runId), this.layout.active(runId)];
    onDisk(`copy run ${runId} to ${this.path}`, () => {
      mkdirSync(to.parent, { recursive: true });
      // The store must have one copy, and this one keeps its logs.
      if (present && present.parent !== to.parent) {
        ifPresent(() => renameSync(present.folder, to.folder));
        ifPresent(() => renameSync(present.snapshot, to.snapshot));
      }
      if (existsSync(from.folder))
        cpSync(from.folder, to.folder, { recursive: true, filter: (one) => one !== from.logs });
      if (existsSync(from.snapshot)) cpSync(from.snapshot, to.snapshot);
    });
  }

  remove(runId: string): void {
    const files = this.#find(runId);
    for (const path of files ? [files.folder, files.snapshot] : [])
      onDisk(`remove ${path}`, () => rmSync(path, { recursive: true, force: true }));
  }

  attach(runId: string, name: string, text: string): void {
    const file = join(requireRun(this.layout, runId).folder, name);
    onDisk(`write ${file}`, () => replaceFile(file, text, { sync: true }));
  }

  attachment(runId: string, name: string): string | undefined {
    const files = this.#find(runId);
    return files && onDisk(`read ${name} of run ${runId}`, () => textIfPresent(join(files.folder, name)));
  }

  #find(runId: string): RunFiles | undefined {
    return onDisk(`look for run ${runId}`, () => this.layout.find(runId));
  }
}

/** A run's files. Throws `RunNotFound`. */
export function requireRun(layout: Layout, runId: string): RunFiles {
  const files = onDisk(`look for run ${runId}`, () => layout.find(runId));
  if (files) return files;
  throw new CatalystError(
    `There is no run ${JSON.stringify(runId)}.`,
    "RunNotFound",
    'List the runs with "catalyst runs".',
  );
}
