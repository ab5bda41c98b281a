import type { ProcessIdentity } from "@catalyst/definition";
import { HAS_PROC, liveProcesses, type ProcessEntry, readProc } from "./process-table.js";

/** Children inherit it, which tells them from strangers once their parents are gone. A nested run adds to it. */
export const TAG_VARIABLE = "CATALYST_PROCESS_TAG";

/** A program and all that it has started, also in groups and sessions of their own, as daemons and agents' tools are. */
export class Family {
  readonly leader: number;
  readonly #began: string | undefined;
  readonly #tag: string | undefined;
  /** When each member began. One that has been seen is still known after its parent has ended. */
  readonly #seen = new Map<number, string>();

  constructor({ pid, began }: ProcessIdentity) {
    this.leader = pid;
    [this.#began, this.#tag] = HAS_PROC ? began.split("/") : [];
  }

  /** Whether anything is left that is certainly ours. After a crash, the leader's number may be a stranger's. */
  isThere(): boolean {
    return liveProcesses().some((entry) => this.#isLeader(entry) || this.#isTagged(entry));
  }

  members(): ProcessEntry[] {
    const table = withoutUs(liveProcesses());
    const isReused = table.some((entry) => entry.pid === this.leader && !this.#isLeader(entry));
    const pids = new Set(isReused ? [] : [this.leader]);
    for (const entry of table) {
      if (this.#seen.get(entry.pid) === entry.began || this.#isTagged(entry)) pids.add(entry.pid);
    }
    for (let before = 0; before < pids.size; ) {
      before = pids.size;
      for (const { pid, parent, group, session } of table) {
        if (pids.has(parent) || pids.has(group) || pids.has(session)) pids.add(pid);
      }
    }
    const members = table.filter(({ pid }) => pids.has(pid));
    for (const { pid, began } of members) this.#seen.set(pid, began);
    return members;
  }

  #isLeader({ pid, began }: ProcessEntry): boolean {
    return pid === this.leader && began === (this.#began ?? began);
  }

  #isTagged({ pid, began }: ProcessEntry): boolean {
    if (this.#tag === undefined || Number(began) < Number(this.#began)) return false;
    const variables = readProc(`${pid}/environ`)?.split("\0");
    const tags = variables?.find((variable) => variable.startsWith(`${TAG_VARIABLE}=`));
    return tags?.split(/[= ]/).includes(this.#tag) === true;
  }
}

/** A step may have started the terminal in which its own run is being resumed. */
function withoutUs(table: ProcessEntry[]): ProcessEntry[] {
  const others = new Map(table.map((entry) => [entry.pid, entry]));
  for (let entry = others.get(process.pid); entry; entry = others.get(entry.parent)) others.delete(entry.pid);
  return [...others.values()];
}
