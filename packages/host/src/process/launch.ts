import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { accessSync, closeSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Duplex } from "node:stream";
import { CatalystError, type HostProcessOptions } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { TAG_VARIABLE } from "./family.js";
import { findProgram } from "./find-program.js";
import { type OutputPipe, openOutputPipes } from "./output-pipe.js";
import { type Output, outputOfSocket } from "./pipes.js";

export interface Machine {
  root: string;
  env: Record<string, string | undefined>;
}

export interface Launched {
  child: ChildProcess & { pid: number };
  /** Null where the stream goes to the terminal. */
  stdout: Output | null;
  stderr: Output | null;
  /** What `onDescriptor` talks over. */
  descriptor?: Duplex;
}

/** Returns the running program at once. Node tells why one did not start only later, hence the promise. */
export function launch(
  machine: Machine,
  command: string,
  args: readonly string[],
  options: HostProcessOptions,
  tag: string,
): Launched | Promise<never> {
  const { terminal, onDescriptor } = options;
  const cwd = resolve(machine.root, options.cwd ?? ".");
  const env: Machine["env"] = options.cleanEnv ? { ...options.env } : { ...machine.env, ...options.env };
  if (options.onStart || !options.cleanEnv) env[TAG_VARIABLE] = `${machine.env[TAG_VARIABLE] ?? ""} ${tag}`.trim();
  // A step that sets its own PATH still needs its shell to be found.
  const found = env.PATH === machine.env.PATH || findProgram(command, env, cwd) !== undefined;
  const program = found ? command : (findProgram(command, machine.env, cwd) ?? command);
  const channel = onDescriptor && (options.descriptorOnStdin && !terminal ? 0 : 3);
  let pipes: OutputPipe[] = [];
  let started = false;
  try {
    pipes = openOutputPipes();
    // A program whose output is read, such as git, may only open the terminal. Its stdin must still end.
    const attached = terminal && !options.quiet && !options.bytes;
    const shown = attached && isTerminal(2);
    const isFed = options.stdin !== undefined || options.onStdio || channel === 0;
    const stdio: StdioOptions = [
      isFed ? "pipe" : attached && isTerminal(0) ? 0 : "ignore",
      // Our own stdout may be kept for a result in JSON.
      shown && !terminal.keepsStdout ? 2 : (pipes[0]?.writer ?? "pipe"),
      shown ? 2 : (pipes[1]?.writer ?? "pipe"),
    ];
    if (channel === 3) stdio.push("pipe");
    // A session of its own has no terminal. On Windows it would open a console, and there are no groups to gain.
    const detached = !terminal && process.platform !== "win32";
    const child = spawn(program, args, { cwd, env, stdio, detached, windowsHide: true });
    started = child.pid !== undefined;
    if (started) {
      return {
        child: child as Launched["child"],
        stdout: pipes[0] ?? outputOfSocket(child.stdout),
        stderr: pipes[1] ?? outputOfSocket(child.stderr),
        descriptor: channel === undefined ? undefined : (child.stdio[channel] as Duplex),
      };
    }
    return new Promise((_done, fail) => child.once("error", (error) => fail(explain(error, command, cwd))));
  } catch (error) {
    return Promise.reject(explain(error, command, cwd));
  } finally {
    for (const { writer } of pipes) closeSync(writer);
    if (!started) for (const pipe of pipes) pipe.rest();
  }
}

function isTerminal(descriptor: number): boolean {
  return process.getBuiltinModule("node:tty").isatty(descriptor);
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
