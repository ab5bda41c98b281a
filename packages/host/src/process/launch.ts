import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import { CatalystError, type HostProcessOptions } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { findProgram } from "./find-program.js";
import { TAG_VARIABLE } from "./identity.js";

export interface Machine {
  root: string;
  env: Record<string, string | undefined>;
}

export type Launched = ChildProcess & { pid: number };

/** Returns the running program at once. Node tells why one did not start only later, hence the promise. */
export function launch(
  machine: Machine,
  command: string,
  args: readonly string[],
  options: HostProcessOptions,
  tag: string,
): Launched | Promise<never> {
  const cwd = resolve(machine.root, options.cwd ?? ".");
  const env: Machine["env"] = options.cleanEnv
    ? { ...options.env }
    : { ...machine.env, ...(options.onStart && { [TAG_VARIABLE]: tag }), ...options.env };
  // A step that sets its own PATH still needs its shell to be found.
  const found = env.PATH === machine.env.PATH || findProgram(command, env, cwd) !== undefined;
  const program = found ? command : (findProgram(command, machine.env, cwd) ?? command);
  const input = options.stdin !== undefined || options.onStdio ? "pipe" : "ignore";
  try {
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: options.onDescriptor ? [input, "pipe", "pipe", "pipe"] : [input, "pipe", "pipe"],
      // On Windows this would open a console, and there are no groups to gain.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    if (child.pid !== undefined) return child as Launched;
    return new Promise((_done, fail) => child.once("error", (error) => fail(explain(error, command, cwd))));
  } catch (error) {
    return Promise.reject(explain(error, command, cwd));
  }
}

function explain(error: unknown, command: string, cwd: string): CatalystError {
  // The system gives the same code for a missing folder as for a missing program.
  const fault = faultOf(cwd);
  if (fault) {
    const guidance = "Make the folder in an earlier step, or correct `cwd`.";
    return new CatalystError(`The working directory ${cwd} ${fault}.`, "InvalidCwd", guidance, error);
  }
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") {
    const guidance = "Install it, or add its folder to the PATH.";
    return new CatalystError(`The program "${command}" was not found.`, "ProgramNotFound", guidance, error);
  }
  let [reason, guidance] = [messageOf(error), "Check that it is a program which you may run."];
  if (code === "E2BIG")
    [reason, guidance] = ["its arguments or environment are too long.", "Pass long text in a file."];
  // Node's own message quotes a part of the value, which may be a secret.
  if (code === "ERR_INVALID_ARG_VALUE") {
    [reason, guidance] = ["an argument or environment variable holds a NUL.", "Pass such data in a file."];
    return new CatalystError(`Cannot start "${command}": ${reason}`, "SpawnFailed", guidance);
  }
  return new CatalystError(`Cannot start "${command}": ${reason}`, "SpawnFailed", guidance, error);
}

function faultOf(folder: string): string | undefined {
  try {
    if (!statSync(folder).isDirectory()) return "is not a folder";
    accessSync(folder, constants.X_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? "may not be entered" : "does not exist";
  }
}
