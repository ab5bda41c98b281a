import { userInfo } from "node:os";
import { type ActionContext, CatalystError, type Host, type ProgramNeeds } from "@catalyst/definition";
import type { Policy } from "../rules.js";
import { type Checkout, checkoutAround } from "./checkout.js";
import type { OwnFiles } from "./own-files.js";
import { isWithin, realPath } from "./paths.js";

/** Other users' files, and the sockets of Docker, the SSH agent and the desktop, each of which is a way out. */
const PRIVATE = ["/home", "/Users", "/root", "/run", "/var/run", "/tmp", "/var/tmp"];

/** What decides a program's files. */
export interface Given {
  host: Host;
  ownFiles?(): OwnFiles;
  policy: Policy;
  context: Pick<ActionContext, "hidden" | "playbook">;
  needs: ProgramNeeds;
}

/** Where a program is to run. No path here has a link in it. */
export interface Place extends Given {
  /** The working folder, and the project's. */
  folder: string;
  root: string;
  /** The one that `~` stands for comes first. */
  homes: string[];
  /** The folders that are hidden in every sandbox. */
  closed: string[];
  /** The checkout around the working folder. `checkouts` has that around the project too. */
  checkout: Checkout | undefined;
  checkouts: Checkout[];
}

export function placeOf(given: Given, cwd: string): Place {
  const { host } = given;
  const [root, folder] = [realPath(host.root), realPath(cwd)];
  const named = [host.files.home?.() ?? [], accountHome()].flat().map((home) => realPath(home));
  const homes = [...new Set(named)].filter((home) => home !== "/");
  const closed = [...homes, ...[...PRIVATE, host.files.folderOf("temp")].map((path) => realPath(path))];

  const isLinkedOut = isWithin(host.root, cwd) && !isWithin(root, folder);
  const isOwn =
    isWithin(root, folder) && /\/(\.git|\.xe\/(runs|playbooks|actions))(\/|$)/.test(folder.slice(root.length));
  if (isLinkedOut || isOwn || closed.includes(folder) || folder === "/")
    throw new CatalystError(
      `A sandbox cannot have ${folder} as its working folder${isLinkedOut ? `, to which ${cwd} is a link` : ""}.`,
      "SandboxFolderRefused",
      "Give the step a cwd in the project. A home folder, a temporary folder and Catalyst's own folders stay closed.",
    );
  const checkout = checkoutAround(host, folder);
  const checkouts = [checkout, folder === root ? undefined : checkoutAround(host, root)].flatMap((one) => one ?? []);
  return { ...given, folder, root, homes, closed, checkout, checkouts };
}

function accountHome(): string[] {
  try {
    return [userInfo().homedir];
  } catch {
    // A container may run under an id that has no account.
    return [];
  }
}
