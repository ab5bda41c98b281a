import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CatalystError, type Host } from "@catalyst/definition";
import { Git } from "../git/git.js";

interface Holder {
  clone: string;
  pid: number;
  /** Tells two claims of one process apart. */
  id?: string;
  /** For people. */
  by: string;
  since: string;
}

/** The claims that this process is working under. One of its own that is not here is left from a walk that could not save. */
const inUse = new Set<string>();

/** This process's right to go on with one shared run: a file on the runs branch. */
export class Claim {
  private constructor(
    private readonly runId: string,
    private readonly holder: Holder,
  ) {}

  static async for(host: Host, runId: string): Promise<Claim> {
    const file = resolve(host.root, await new Git(host).run(["rev-parse", "--git-path", "catalyst-clone-id"]));
    if (!existsSync(file)) writeFileSync(file, randomUUID());
    const { GITHUB_RUN_ID } = host.env;
    const by = GITHUB_RUN_ID ? `workflow run ${GITHUB_RUN_ID}` : `${host.user()} on ${hostname()}`;
    return new Claim(runId, {
      clone: `${hostname()}:${readFileSync(file, "utf8")}`,
      pid: process.pid,
      id: randomUUID(),
      by,
      since: new Date().toISOString(),
    });
  }

  static isHeld(folder: string, runId: string): boolean {
    return existsSync(fileOf(folder, runId));
  }

  /** A claim never expires: its holder may have done things that only its own journal knows of. */
  take(folder: string, takeOver = false): void {
    const other = this.#read(folder);
    if (other && !takeOver && (other.clone !== this.holder.clone || isAlive(other))) {
      const error = new CatalystError(
        `Run ${this.runId} has been held by ${other.by} since ${other.since}.`,
        "RunClaimed",
        `Wait for it. If it died, check what it did, then run "catalyst resume ${this.runId} --take-over".`,
      );
      error.metadata = { inThisClone: other.clone === this.holder.clone, by: other.by };
      throw error;
    }
    mkdirSync(dirname(this.#file(folder)), { recursive: true });
    writeFileSync(this.#file(folder), JSON.stringify(this.holder));
    inUse.add(JSON.stringify(this.holder));
  }

  /** Says that nothing more is done under it, whether or not it could be released. */
  end(): void {
    inUse.delete(JSON.stringify(this.holder));
  }

  release(folder: string): void {
    if (JSON.stringify(this.#read(folder)) !== JSON.stringify(this.holder)) {
      throw new CatalystError(
        `Run ${this.runId} was taken over while it ran here.`,
        "RunClaimed",
        `What it did here is in "catalyst status ${this.runId}".`,
      );
    }
    rmSync(this.#file(folder));
  }

  #file(folder: string): string {
    return fileOf(folder, this.runId);
  }

  #read(folder: string): Holder | undefined {
    return existsSync(this.#file(folder)) ? JSON.parse(readFileSync(this.#file(folder), "utf8")) : undefined;
  }
}

function fileOf(folder: string, runId: string): string {
  return join(folder, "claims", `${runId}.json`);
}

function isAlive(holder: Holder): boolean {
  if (holder.pid === process.pid) return inUse.has(JSON.stringify(holder));
  try {
    return process.kill(holder.pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
