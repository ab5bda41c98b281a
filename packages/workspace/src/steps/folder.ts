import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { CatalystError, type Host, type Outcome, type PlaybookCall, type StepCall } from "@catalyst/definition";
import { messageOf, shellWord } from "@catalyst/definition/kit";
import { Checkout } from "../snapshots/checkout.js";
import { keyOf } from "./uses.js";

export function needsGit(key: string, folder: string): CatalystError {
  return new CatalystError(
    `"${key}" needs a git repository, and ${folder} is in none.`,
    "NotARepository",
    `Run "git init" there, or take "${key}" off the step.`,
  );
}

/** The checkout that a step works in. Outside git there is none, unless a key needs one. */
export async function checkoutOf(host: Host, call: StepCall): Promise<Checkout | undefined> {
  const checkout = await Checkout.around(host, call.cwd);
  const key = keyOf(call);
  if (!checkout && key) throw needsGit(key, call.cwd);
  if (key) checkout?.refuseIfSwapped();
  return checkout;
}

/** A checkout as a note names it, which is the same in another clone. */
export function folderOf({ root }: Host, top: string): string {
  return relative(root, top).replaceAll("\\", "/") || ".";
}

export function checkoutAt(host: Host, folder: string): Promise<Checkout | undefined> {
  return Checkout.around(host, resolve(host.root, folder));
}

/** Without its `.git`, a worktree's folder would be taken for a part of the checkout around it. */
export function isTop({ root }: Host, folder: string): boolean {
  return existsSync(resolve(root, folder, ".git"));
}

/** The checkout whose top this folder is. */
export async function ownCheckoutOf(host: Host, folder: string): Promise<Checkout | undefined> {
  return isTop(host, folder) ? checkoutAt(host, folder) : undefined;
}

/** Where no key has asked for a snapshot, failing to take it only warns. */
export async function tolerating<T>(call: StepCall | PlaybookCall, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if ("action" in call && keyOf(call)) throw error;
    call.warn(`No snapshot of the files was taken. ${messageOf(error)}`);
    return undefined;
  }
}

export function succeeded({ status }: Outcome): boolean {
  return status === "completed" || status === "returned";
}

/** The command that makes a change again, which has been saved and then undone, but for the `spared` files. */
export function commandToRedo({ top }: Checkout, from: string, to: string, spared: string[] = []): string {
  const git = `git -C ${shellWord(top)}`;
  const exclusions = spared.map((path) => ` ${shellWord(`:(literal,exclude)${path}`)}`).join("");
  return `${git} diff-tree -p --binary ${from.slice(0, 12)} ${to.slice(0, 12)}${exclusions && ` --${exclusions}`} | ${git} apply`;
}

const turns = new Map<string, Promise<unknown>>();

/** Work on one checkout takes turns, so that no snapshot sees half of a merge. */
export function inTurn<T>({ top }: Checkout, work: () => Promise<T>): Promise<T> {
  const result = (turns.get(top) ?? Promise.resolve()).then(work);
  const ended: Promise<unknown> = result.catch(() => {}).then(() => turns.get(top) === ended && turns.delete(top));
  turns.set(top, ended);
  return result;
}
