import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { pathFrom, readJson, statOf, writeJson } from "../files.js";
import type { GuideServices } from "../services.js";
import { readStateFile } from "../state/state-file.js";

type Place = Pick<GuideServices, "root" | "store">;

/** Ties a run directory to its journal. It is kept beside the journals, where an agent's file tools do not reach. */
export interface Link {
  directory: string;
  journal: string;
  file: string;
  startedAt: string;
  completed: boolean;
}

export function readLink(place: Place, directory: string): Link | undefined {
  return linkIn(linkPath(place, directory));
}

export function writeLink(place: Place, link: Link): void {
  writeJson(linkPath(place, resolve(place.root, link.directory)), link);
}

/** The folder in `.claude/runs/` that goes by a session's or a run's id. */
export function namedDirectory(root: string, name: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_.+=@-]*$/u.test(name)) return join(root, ".claude", "runs", name);
  throw new CatalystError(
    `${JSON.stringify(name)} cannot name a run's folder.`,
    "InvalidRunId",
    "Use letters, digits, _ and -.",
  );
}

export function newDirectory(root: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  for (let count = 1; ; count++) {
    const directory = namedDirectory(root, `manual-${stamp}${count > 1 ? `-${count}` : ""}`);
    if (!existsSync(directory)) return directory;
  }
}

/** The run directories of a playbook, or of all, newest first. Runs that another tool began count too. */
export function knownRuns(place: Place, file?: string): { directory: string; completed: boolean }[] {
  const { root } = place;
  const inside = (folder: string): string[] =>
    statOf(folder)?.isDirectory() ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const links = inside(linksFolder(place)).flatMap((path) => (path.endsWith(".json") && linkIn(path)) || []);
  const linked = new Set(links.map(({ directory }) => resolve(root, directory)));
  const others = inside(join(root, ".claude", "runs")).flatMap((directory) => {
    const state = linked.has(directory) ? undefined : readStateFile(directory);
    return state
      ? { directory, file: state.file ?? "", startedAt: state.startedAt ?? "", completed: state.completed }
      : [];
  });
  return [...links, ...others]
    .filter(
      (run) => (file === undefined || resolve(root, run.file) === file) && existsSync(resolve(root, run.directory)),
    )
    .sort((a, b) => (a.startedAt < b.startedAt ? 1 : -1))
    .map(({ directory, completed }) => ({ directory: resolve(root, directory), completed }));
}

function linksFolder({ store }: Place): string {
  return store.runFolder.folderFor("guided");
}

function linkPath(place: Place, directory: string): string {
  return join(
    linksFolder(place),
    `${createHash("sha256").update(pathFrom(place.root, directory)).digest("hex").slice(0, 16)}.json`,
  );
}

function linkIn(path: string): Link | undefined {
  const link = readJson(path);
  return isRecord(link) && typeof link.journal === "string" ? (link as unknown as Link) : undefined;
}
