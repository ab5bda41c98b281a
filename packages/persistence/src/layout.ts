import { accessSync, constants, existsSync } from "node:fs";
import { resolve } from "node:path";
import { isRunId, timeOfRunId } from "@catalyst/definition";
import { makeFolder, replaceFile } from "./atomic-write.js";
import { namesIn, quietly } from "./disk.js";
import { fileNameFor, type KeptPlace, keptPlaceOf, realPathOf } from "./git-folder.js";
import { within } from "./paths.js";

/** Where one run's files are, whether or not they exist. */
export class RunFiles {
  readonly folder: string;
  readonly snapshot: string;
  readonly journal: string;
  readonly logs: string;
  readonly blobs: string;

  constructor(
    readonly parent: string,
    readonly runId: string,
  ) {
    this.folder = within(parent, `run-${runId}`);
    this.snapshot = `${this.folder}.json`;
    this.journal = within(this.folder, "journal.jsonl");
    this.logs = within(this.folder, "logs");
    this.blobs = within(this.folder, "blobs");
  }

  exists(): boolean {
    return existsSync(this.journal) || existsSync(this.snapshot);
  }

  /** The path of the log files that go by `name`, without their endings. */
  log(name: string): string {
    return within(this.logs, fileNameFor(name));
  }

  logFiles(name: string): string[] {
    const stem = this.log(name);
    return [`${stem}.stdout.log`, `${stem}.stderr.log`];
  }
}

/** A folder that has unfinished runs and their locks. */
export class Place {
  readonly locks: string;

  constructor(readonly root: string) {
    this.locks = within(root, "locks");
  }

  active(runId: string): RunFiles {
    return new RunFiles(this.root, runId);
  }
}

/** The folder of all runs, `.xe/runs/`, and the place in the git folder where the unfinished ones are kept as well. */
export class Layout extends Place {
  readonly history: string;
  readonly #keepInGit: boolean;
  #realRoot: string | undefined;
  #found: (KeptPlace & { place: Place }) | undefined;

  constructor(runsDir: string, { keepInGit = true }: { keepInGit?: boolean } = {}) {
    super(resolve(runsDir));
    this.history = within(this.root, "history");
    this.#keepInGit = keepInGit;
  }

  /** Undefined outside a repository. It is looked for anew each time, since a step may make or remove the repository. */
  get kept(): Place | undefined {
    if (!this.#keepInGit) return undefined;
    if (this.#found && existsSync(this.#found.gitFolder)) return this.#found.place;
    this.#realRoot ??= realPathOf(this.root);
    const found = keptPlaceOf(this.#realRoot);
    this.#found = found && { ...found, place: new Place(found.path) };
    return this.#found?.place;
  }

  /** The same, unless this process may not write there, as in a sandbox that protects `.git`. */
  writableKept(): Place | undefined {
    const { kept } = this;
    if (!kept) return undefined;
    return quietly(() => {
      makeFolder(kept.locks);
      accessSync(kept.locks, constants.W_OK);
      return kept;
    });
  }

  /** The places to look in, the safer one first. */
  places(): Place[] {
    const { kept } = this;
    return kept ? [kept, this] : [this];
  }

  writablePlaces(): Place[] {
    const kept = this.writableKept();
    return kept ? [kept, this] : [this];
  }

  /** Makes the folder fit to be committed. Files that are already there are the user's. */
  prepare(): void {
    writeIfAbsent(within(this.root, ".gitignore"), "/locks/\n/history/\n*.tmp-*\n");
    writeIfAbsent(within(this.root, ".gitattributes"), "* -text\n");
    writeIfAbsent(within(this.locks, ".gitignore"), "*\n");
  }

  archived(runId: string, time: number): RunFiles {
    return new RunFiles(within(this.history, ...new Date(time).toISOString().slice(0, 10).split("-")), runId);
  }

  isArchived({ parent }: RunFiles): boolean {
    return parent.startsWith(this.history);
  }

  findArchived(runId: string): RunFiles | undefined {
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
    const numbered = (folder: string): string[] =>
      namesIn(folder)
        .filter((name) => /^\d+$/.test(name))
        .reverse()
        .map((name) => within(folder, name));
    for (const year of numbered(this.history)) for (const month of numbered(year)) yield* numbered(month);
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
