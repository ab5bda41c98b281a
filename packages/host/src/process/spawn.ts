import { constants } from "node:os";
import type { Duplex, Readable, Writable } from "node:stream";
import { DEFAULT_LIMITS, type HostProcessOptions, type OutputStream, type ProcessResult } from "@catalyst/definition";
import { setTimer } from "../time.js";
import { Capture } from "./capture.js";
import { signalGroup, stopGroup } from "./group.js";
import { identify, newTag } from "./identity.js";
import { launch, type Machine } from "./launch.js";
import { channelOf, drained, release } from "./pipes.js";

/** The leaders of the groups whose `spawn` has not settled. */
const running = new Set<number>();

/** Kills every program that is still running, with its children, before it returns. Servers of finished steps live on. */
export function killAllProcesses(): void {
  for (const leader of running) signalGroup(leader, "SIGKILL");
}

export async function spawnProcess(
  machine: Machine,
  command: string,
  args: readonly string[],
  options: HostProcessOptions,
): Promise<ProcessResult> {
  const { signal, timeout, maxBytes = DEFAULT_LIMITS.valueBytes } = options;
  signal?.throwIfAborted();
  const tag = newTag();
  const child = launch(machine, command, args, options, tag);
  if (child instanceof Promise) return child;
  running.add(child.pid);

  let failure: { reason: unknown } | undefined;
  let timedOut = false;
  let stopping: Promise<void> | undefined;
  let exited = (): void => {};
  const ended = new Promise<void>((done) => {
    exited = done;
    child.once("exit", done);
  });
  const stop = (): void => {
    // A program that cannot be killed must not hold the run for ever.
    stopping ??= stopGroup(child.pid).then(() => void setTimeout(exited, 1000).unref());
  };
  const fail = (reason: unknown): void => {
    failure ??= { reason };
    stop();
  };
  /** What a caller's callback throws would otherwise crash the process from inside an event. */
  const guard = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      fail(error);
    }
  };
  const abort = (): void => fail(signal?.reason);
  signal?.addEventListener("abort", abort);
  const expire = (): void => {
    timedOut = true;
    stop();
  };
  const cancelTimer = timeout === undefined ? undefined : setTimer(timeout, expire);

  const log = options.quiet ? undefined : options.log;
  const pipes = { stdout: child.stdout as Readable, stderr: child.stderr as Readable };
  const captures = { stdout: new Capture("stdout", maxBytes), stderr: new Capture("stderr", maxBytes) };
  const descriptor = child.stdio[3] as Duplex | undefined;
  for (const pipe of child.stdio as (Duplex | null)[]) {
    if (!pipe) continue;
    // A program may end without reading what it was sent. Its exit code tells the story, not EPIPE.
    pipe.on("error", () => {});
    // Otherwise Node shuts our end down first, which takes a call and a turn of the loop for each pipe.
    pipe.allowHalfOpen = true;
  }
  for (const stream of options.onStdio ? (["stderr"] as const) : (["stdout", "stderr"] as const)) {
    pipes[stream].on("data", (chunk: Buffer) => {
      captures[stream].add(chunk);
      guard(() => log?.write(stream, chunk));
    });
  }
  guard(() => {
    options.onStart?.(identify(child.pid, tag));
    if (descriptor) options.onDescriptor?.(channelOf(descriptor, descriptor, guard));
    if (options.onStdio) options.onStdio(channelOf(child.stdin as Writable, pipes.stdout, guard));
    else child.stdin?.end(options.stdin);
  });

  await ended;
  cancelTimer?.();
  signal?.removeEventListener("abort", abort);
  await stopping;
  await drained([pipes.stdout, pipes.stderr, ...(descriptor ? [descriptor] : [])].map((pipe) => pipe.resume()));
  // The last of the output may have failed to reach the log.
  await stopping;
  running.delete(child.pid);
  release(pipes.stdout);
  release(pipes.stderr);
  descriptor?.destroy();
  child.stdin?.destroy();
  child.unref();

  if (failure) throw failure.reason;
  const outputOf = (stream: OutputStream): ProcessResult["stdout"] => captures[stream].value(() => log?.fileOf(stream));
  return {
    exitCode: child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGKILL"],
    ...(child.signalCode && { signal: child.signalCode }),
    timedOut,
    stdout: outputOf("stdout"),
    stderr: outputOf("stderr"),
  };
}
