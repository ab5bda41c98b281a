import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import type { Catalyst } from "../catalyst.js";
import { gitOf } from "./checkout.js";

interface Holder {
  clone: string;
  pid: number;
  /** For people. */
  by: string;
  since: string;
}

/** This process's right to go on with one shared run: a file on the runs branch. */
export class Claim {
  private constructor(
    private readonly runId: string,
    private readonly holder: Holder,
  ) {}

  static async for(catalyst: Catalyst, runId: string): Promise<Claim> {
    const file = resolve(catalyst.root, await gitOf(catalyst).run(["rev-parse", "--git-path", "catalyst-clone-id"]));
    if (!existsSync(file)) writeFileSync(file, randomUUID());
    const { GITHUB_RUN_ID } = catalyst.host.env;
    const by = GITHUB_RUN_ID ? `workflow run ${GITHUB_RUN_ID}` : `${catalyst.host.user()} on ${hostname()}`;
    return new Claim(runId, {
      clone: `${hostname()}:${readFileSync(file, "utf8")}`,
      pid: process.pid,
      by,
      since: new Date().toISOString(),
    });
  }

  /** A claim never expires: its holder may have done things that only its own journal knows of. */
  take(folder: string, takeOver = false): void {
    const other = this.#read(folder);
    if (other && !takeOver && (other.clone !== this.holder.clone || isAlive(other.pid))) {
      throw new CatalystError(
        `Run ${this.runId} has been held by ${other.by} since ${other.since}.`,
        "RunClaimed",
        `Wait for it. If it died, check what it did, then run "catalyst resume ${this.runId} --take-over".`,
      );
    }
    mkdirSync(dirname(this.#file(folder)), { recursive: true });
    writeFileSync(this.#file(folder), JSON.stringify(this.holder));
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
    return join(folder, "claims", `${this.runId}.json`);
  }

  #read(folder: string): Holder | undefined {
    return existsSync(this.#file(folder)) ? JSON.parse(readFileSync(this.#file(folder), "utf8")) : undefined;
  }
}

function isAlive(pid: number): boolean {
  try {
    // Our own claim is left over from a walk that could not save.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
