import { userInfo } from "node:os";
import { resolve } from "node:path";
import type { Host } from "@catalyst/definition";
import { createFiles } from "./files.js";
import { openOutput } from "./output-log.js";
import { findProgram } from "./process/find-program.js";
import { isRunning, stopProcess } from "./process/identity.js";
import { prepareOutputPipes } from "./process/output-pipe.js";
import { spawnProcess } from "./process/spawn.js";
import { setTimer, withinTime } from "./time.js";

export interface NodeHostOptions {
  /** The project's folder. By default, the working directory. */
  root?: string;
  /** The whole environment of the programs that it runs. By default, a copy of this process's. */
  env?: Record<string, string | undefined>;
  /** What `catalyst://` stands for in a project without `node_modules/@xerilium/catalyst`. */
  playbooksFolder?: string;
}

export function createNodeHost(options: NodeHostOptions = {}): Host {
  const root = resolve(options.root ?? ".");
  // A plain copy, since each read of `process.env` is a call into the runtime and a spawn reads all of it.
  const env = { ...(options.env ?? process.env) };
  return {
    root,
    platform: process.platform,
    env,
    user: () => env.USER || env.USERNAME || env.LOGNAME || accountName(),
    now: () => Date.now(),
    random: () => Math.random(),
    // It guards no secret, and `crypto` takes longer to load than a step takes to run.
    uniqueId: () =>
      [Date.now(), Math.random() * 2 ** 52, Math.random() * 2 ** 52]
        .map((part) => Math.floor(part).toString(36))
        .join("-"),
    setTimer,
    tick: () => new Promise((done) => setImmediate(done)),
    withinTime,
    files: createFiles(root, env, options.playbooksFolder),
    openOutput: (output) => openOutput(root, output),
    spawn: (command, args, processOptions = {}) => spawnProcess({ root, env }, command, args, processOptions),
    fetch: async (url, request) => (await import("./http/fetch.js")).fetchLikeCurl(url, { env, ...request }),
    stopProcess,
    isRunning,
    prepareToSpawn: prepareOutputPipes,
    findProgram: (name) => findProgram(name, env, root),
  };
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no account.
    return "unknown";
  }
}
