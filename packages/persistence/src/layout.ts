import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isRunId, timeOfRunId } from "@catalyst/definition";
import { replaceFile } from "./atomic-write.js";
import { checksumOf } from "./checksum.js";
import { namesIn } from "./disk.js";

/** Where one run's files are, whether or not they exist. */
export class RunFiles {
  readonly folder: string;
  readonly snapshot: string;
  readonly journal: string;
  readonly logs: string;

  constructor(
    readonly parent: string,
    readonly runId: string,
  ) {
    this.folder = join(parent, `run-${runId}`);
    this.snapshot = `${this.folder}.json`;
    this.journal = join(this.folder, "journal.jsonl");
    this.logs = join(this.folder, "logs");
  }

  exists(): boolean {
    return existsSync(this.journal) || existsSync(this.snapshot);
  }

  /** Any name gives a safe file name of its own, even where letter case is ignored. */
  log(name: string): string {
    const readable = name.replace(/[^\w-]+/g, "_").slice(-80);
    return join(this.logs, `${readable}-${checksumOf(name)}`);
  }
}

/** The folder of all runs, `.xe/runs/`. */
export class Layout {
  readonly root: string;
  readonly locks: string;
  readonly history: string;

  constructor(runsDir: string) {
    this.root = resolve(runsDir);
    this.locks = join(this.root, "locks");
    this.history = join(this.root, "history");
  }

  /** Makes the folder fit to be committed. Files that are already there are the user's. */
  prepare(): void {
    writeIfAbsent(join(this.root, ".gitignore"), "/locks/\n/history/\n*.tmp-*\n");
    writeIfAbsent(join(this.root, ".gitattributes"), "* -text\n");
    writeIfAbsent(join(this.locks, ".gitignore"), "*\n");
  }

  active(runId: string): RunFiles {
    return new RunFiles(this.root, runId);
  }

  archived(runId: string, time: number): RunFiles {
    return new RunFiles(join(this.history, ...new Date(time).toISOString().slice(0, 10).split("-")), runId);
  }

  runLock(runId: string): string {
    return join(this.locks, `run-${runId}.lock`);
  }

  find(runId: string): RunFiles | undefined {
    if (!isRunId(runId)) return undefined;
    const active = this.active(runId);
    if (active.exists()) return active;
    const time = timeOfRunId(runId);
    const days = time === undefined ? this.days() : [this.archived(runId, time).parent];
    for (const day of days) {
      const files = new RunFiles(day, runId);
      if (files.exists()) return files;
    }
    return undefined;
  }

  /** The history's folders, newest first. */
  *days(): Generator<string> {
    const within = (folder: string): string[] =>
      namesIn(folder)
        .filter((name) => /^\d+$/.test(name))
        .reverse()
        .map((name) => join(folder, name));
    for (const year of within(this.history)) for (const month of within(year)) yield* within(month);
  }
}

/** The runs that have a snapshot or a folder in `folder`. */
export function runIdsIn(folder: string): string[] {
  return runIdsOf(namesIn(folder));
}

export function runIdsOf(names: string[]): string[] {
  const ids = names.flatMap((name) => /^run-(.+?)(?:\.json)?$/.exec(name)?.[1] ?? []);
  return [...new Set(ids)].filter(isRunId).sort();
}

export function writeIfAbsent(path: string, content: string): void {
  if (!existsSync(path)) replaceFile(path, content, { sync: false });
}
