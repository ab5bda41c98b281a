import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { pathFrom, readJson, statOf, writeJson } from "../files.js";
import type { GuideServices } from "../services.js";
import { readStateFile, STATE_FILE } from "../state/state-file.js";

type Place = Pick<GuideServices, "root" | "store">;

/** Ties a run directory to its journal. It is kept beside the journals, where an agent's file tools do not reach. */
export interface Link {
  directory: string;
  journal: string;
  file: string;
  startedAt: string;
  completed: boolean;
}

type FoundLink = Link & { kept: boolean };
type LinksFolder = { path: string; kept: boolean };

/** The link out of git's reach comes first. The one in the tree may be older, or have come from another clone. */
export function readLinks(place: Place, directory: string): FoundLink[] {
  const name = linkName(place, directory);
  return linksFolders(place).flatMap((folder) => linkIn(folder, name) ?? []);
}

export function writeLink(place: Place, link: Link): void {
  const name = linkName(place, resolve(place.root, link.directory));
  for (const { path } of linksFolders(place)) writeJson(join(path, name), link);
}

type Surroundings = Pick<GuideServices, "root" | "env" | "store">;

/** The folder that goes by a session's or a run's id. */
export function namedDirectory(place: Surroundings, name: string): string {
  const { root, env } = place;
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.+=@-]*$/u.test(name))
    throw new CatalystError(
      `${JSON.stringify(name)} cannot name a run's folder.`,
      "InvalidRunId",
      "Use letters, digits, _ and -.",
    );
  const [usual, writable] = [join(root, ".claude", "runs", name), join(root, ".xe", "guided", name)];
  // Claude Code asks a person before each write under `.claude/`, whatever its settings allow.
  return [usual, writable].find((path) => holdsRun(place, path)) ?? (sessionOf(env) ? writable : usual);
}

/** The session of Claude Code that this command runs in. Whoever sets `CLAUDE_SESSION_ID` has chosen the folder. */
export function sessionOf(env: Surroundings["env"]): string | undefined {
  return (!env.CLAUDE_SESSION_ID && env.CLAUDE_CODE_SESSION_ID) || undefined;
}

/** Of these runs, those of this session come first, and those of other sessions are left out. */
export function runsOfSession<T extends { directory: string }>(runs: T[], session: string | undefined): T[] {
  if (session === undefined) return runs;
  const begins =
    (prefix: string) =>
    ({ directory }: T): boolean =>
      basename(directory).startsWith(prefix);
  return [...runs.filter(begins(`session-${session}`)), ...runs.filter((run) => !begins("session-")(run))];
}

export function newDirectory(place: Surroundings): string {
  const session = sessionOf(place.env);
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  for (let count = 1; ; count++) {
    const directory = namedDirectory(
      place,
      `${session ? `session-${session}` : `manual-${stamp}`}${count > 1 ? `-${count}` : ""}`,
    );
    // A session's hooks may have made its folder already, for their events.
    if (session ? !holdsRun(place, directory) : !existsSync(directory)) return directory;
  }
}

function holdsRun(place: Place, directory: string): boolean {
  return existsSync(join(directory, STATE_FILE)) || readLinks(place, directory).length > 0;
}

/** The run directories of a playbook, or of all, newest first. Runs that another tool began count too. */
export function knownRuns(place: Place, file?: string): { directory: string; completed: boolean }[] {
  const { root } = place;
  const namesIn = (folder: string): string[] => (statOf(folder)?.isDirectory() ? readdirSync(folder) : []);
  const links = linksFolders(place)
    .toReversed()
    .flatMap((folder) =>
      namesIn(folder.path).flatMap((name) => (name.endsWith(".json") && linkIn(folder, name)) || []),
    );
  const linked = new Map(links.map((link) => [resolve(root, link.directory), link]));
  const others = namesIn(join(root, ".claude", "runs")).flatMap((name) => {
    const directory = join(root, ".claude", "runs", name);
    const state = linked.has(directory) ? undefined : readStateFile(directory);
    return state
      ? { kept: false, directory, file: state.file ?? "", startedAt: state.startedAt ?? "", completed: state.completed }
      : [];
  });
  return [...linked.values(), ...others]
    .filter((run) => file === undefined || resolve(root, run.file) === file)
    .filter((run) => (run.kept && !run.completed) || existsSync(resolve(root, run.directory)))
    .sort((a, b) => (a.startedAt < b.startedAt ? 1 : -1))
    .map(({ directory, completed }) => ({ directory: resolve(root, directory), completed }));
}

function linksFolders({ store: { runFolder } }: Place): LinksFolder[] {
  const kept = runFolder.keptFolderFor?.("guided");
  return [
    ...(kept === undefined ? [] : [{ path: kept, kept: true }]),
    { path: runFolder.folderFor("guided"), kept: false },
  ];
}

function linkName({ root }: Place, directory: string): string {
  return `${createHash("sha256").update(pathFrom(root, directory)).digest("hex").slice(0, 16)}.json`;
}

function linkIn({ path, kept }: LinksFolder, name: string): FoundLink | undefined {
  const link = readJson(join(path, name));
  return isRecord(link) && typeof link.journal === "string" ? { ...(link as unknown as Link), kept } : undefined;
}
