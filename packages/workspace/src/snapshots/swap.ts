import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { differences } from "./differences.js";
import { editsOf, editTree } from "./edit-tree.js";
import { among, isCache, isLeftOut } from "./left-out.js";
import { fileAt, foldersOf, lookIn, type Name, nameOf, textOf } from "./names.js";
import { putFiles } from "./put-files.js";
import { keepAlive } from "./refs.js";
import type { Repository } from "./repository.js";
import { readIgnored, scan } from "./scan.js";
import { letGoOfMark, type SwapMark, writeMark } from "./swap-mark.js";
import { sweep } from "./sweep.js";
import type { Snapshot } from "./types.js";

/** Which files a gate sees. */
export interface View {
  /** Each takes the paths that it `holds` from an earlier snapshot. The last that holds a path decides. */
  layers: { from: Snapshot; holds(path: string): boolean; hidesIgnored?: boolean }[];
  /** `into` is a folder from the top, with a final slash, or empty. Files made after `began` are the step's. */
  overlay?: { folder: string; into: string; began: number };
}

/** What was not as the gate had been given it, when the files went back. */
export interface Aftermath {
  /** The trees between which the changes that were undone can be found again. */
  undone?: { paths: string[]; from: string; to: string };
  setAside?: { paths: string[]; folder: string };
  /** Ignored files from before the step that the gate changed, and that stay so. */
  exposed?: string[];
}

export interface Swap {
  /** The paths that the gate sees otherwise than they are. */
  differing: string[];
  end(): Promise<Aftermath>;
}

/** Shows a view in the working folder itself, where the installed dependencies are and resolve to. */
export async function swap(repository: Repository, runId: string, own: Snapshot, view: View): Promise<Swap> {
  const { top, exact } = repository;
  let shown = own.tree;
  const hidden: Name[] = [];
  for (const { from, holds, hidesIgnored } of view.layers) {
    const changes = (await differences(exact, shown, from.tree)).filter(({ name }) => holds(textOf(name)));
    shown = await editTree(repository, shown, editsOf(changes));
    if (hidesIgnored) hidden.push(...(await newlyIgnored(repository, from, own, holds)));
  }
  await keepAlive(repository, runId, [shown]);
  const mark: SwapMark = { runId, pid: process.pid, own, shown, moved: hidden, added: [] };
  let began = writeMark(repository, mark);
  try {
    for (const [number, name] of hidden.entries()) moveAside(repository, name, number);
    await putFiles(repository, own.tree, shown);
    if (view.overlay) {
      const { folder, into } = view.overlay;
      const parent = nameOf(into);
      mark.added = placesFor(folder, parent, lookIn(top));
      const inTheWay = mark.added.filter((name) => lookIn(top)(name));
      mark.moved = [...hidden, ...inTheWay];
      began = writeMark(repository, mark);
      for (const [number, name] of inTheWay.entries()) moveAside(repository, name, hidden.length + number);
      for (const name of readdirSync(folder).filter((one) => one !== ".git"))
        cpSync(join(folder, name), join(top, into, name), { recursive: true, dereference: true });
    }
  } catch (error) {
    await swapBack(repository, mark);
    throw error;
  }
  const differing = [
    ...(await differences(exact, own.tree, shown)).map(({ name }) => name),
    ...hidden.filter((name) => !isCache(name)),
  ];
  return { differing: differing.map(textOf), end: () => swapBack(repository, mark, { ...view, began }) };
}

/**
 * Puts the checkout's own files back, and can be called again after a crash. Only for a gate that has just `ended` does
 * it undo every change, since after a crash the others may be a person's.
 */
export async function swapBack(
  repository: Repository,
  mark: SwapMark,
  ended?: View & { began: number },
): Promise<Aftermath> {
  const { top, exact } = repository;
  const { runId, own, shown, moved, added } = mark;
  let isDone = false;
  try {
    for (const name of added)
      if (!moved.includes(name) && lookIn(top)(name)) rmSync(fileAt(top, name), { recursive: true, force: true });
    const waiting = [...moved.entries()].filter(([number]) => lookIn(asideFolder(repository))(String(number)));
    for (const [, name] of waiting) if (lookIn(top)(name)) rmSync(fileAt(top, name), { recursive: true, force: true });
    const swapped = new Set((await differences(exact, own.tree, shown)).map(({ name }) => textOf(name)));
    const swept =
      ended?.overlay && (await sweep(repository, { own, ...ended.overlay, gateBegan: ended.began, swapped }));
    for (const [number, name] of waiting) moveBack(repository, name, number);

    const { tree } = await scan(repository, own);
    await keepAlive(repository, runId, [tree]);
    const only = (path: string): boolean => ended !== undefined || swapped.has(path);
    await putFiles(repository, tree, own.tree, { only });
    isDone = true;
    // A swap that was cut short, or a sweep, leaves paths that are absent or the checkout's own.
    const notOwn = new Set((await differences(exact, own.tree, tree)).map(({ name }) => name));
    const paths = (await differences(exact, shown, tree))
      .filter(({ name, after }) => notOwn.has(name) && only(textOf(name)) && (after || (ended && !swept)))
      .map(({ name }) => textOf(name));
    return { ...swept, undone: paths.length > 0 ? { paths, from: shown, to: tree } : undefined };
  } finally {
    letGoOfMark(repository, { isDone });
  }
}

/** A new file can shadow a runner's settings as well when git ignores it. */
async function newlyIgnored(
  { top, exact }: Repository,
  from: Snapshot,
  own: Snapshot,
  holds: (path: string) => boolean,
): Promise<Name[]> {
  const before = await readIgnored(exact, from);
  const [wasIgnored, look] = [among(before), lookIn(top)];
  const find = (name: Name): Name[] => {
    const isFolder = look(name)?.isDirectory();
    if (isFolder === undefined || isLeftOut(name) || wasIgnored(isFolder ? `${name}/` : name)) return [];
    if (before.some((old) => old.startsWith(`${name}/`))) return within(name);
    if (holds(textOf(name))) return [name];
    // Dependencies that were installed meanwhile have settings files of their own.
    return isFolder && !/(^|\/)node_modules$/.test(name) && !look(`${name}/pyvenv.cfg`) ? within(name) : [];
  };
  const within = (folder: Name): Name[] =>
    readdirSync(fileAt(top, folder), "latin1").flatMap((child) => find(`${folder}/${child}`));
  const known = new Set(before);
  const fresh = (await readIgnored(exact, own)).filter((name) => !known.has(name));
  const isInFresh = among(fresh.filter((name) => name.endsWith("/")));
  const outermost = fresh.map((name) => name.replace(/\/$/, "")).filter((name) => !isInFresh(name));
  return [...new Set(outermost)].flatMap(find);
}

/** Where an overlay's files go. A folder that is there already is shared, and nothing else is, least of all a link. */
function placesFor(folder: string, into: Name, look: ReturnType<typeof lookIn>): Name[] {
  return readdirSync(folder).flatMap((child) => {
    const name = into + nameOf(child);
    if (child === ".git") return [];
    const isShared = statSync(join(folder, child)).isDirectory() && look(name)?.isDirectory();
    return isShared ? placesFor(join(folder, child), `${name}/`, look) : [name];
  });
}

function moveAside(repository: Repository, name: Name, number: number): void {
  mkdirSync(asideFolder(repository), { recursive: true });
  renameSync(fileAt(repository.top, name), join(asideFolder(repository), String(number)));
}

function moveBack(repository: Repository, name: Name, number: number): void {
  const { top } = repository;
  for (const folder of foldersOf(name)) {
    const stats = lookIn(top)(folder);
    if (stats?.isDirectory()) continue;
    // The gate may have left a link here, which would lead the file elsewhere.
    if (stats) rmSync(fileAt(top, folder));
    mkdirSync(fileAt(top, folder));
  }
  renameSync(join(asideFolder(repository), String(number)), fileAt(top, name));
}

function asideFolder({ privateDir }: Repository): string {
  return join(privateDir, "aside");
}
