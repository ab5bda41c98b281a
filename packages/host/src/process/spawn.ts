import { constants } from "node:os";
import type { Duplex, Readable, Writable } from "node:stream";
import {
  DEFAULT_LIMITS,
  type HostProcessOptions,
  type OutputStream,
  type ProcessIdentity,
  type ProcessResult,
} from "@catalyst/definition";
import { setTimer } from "../time.js";
import { Capture } from "./capture.js";
import { identify, newTag } from "./identity.js";
import { launch, type Machine } from "./launch.js";
import { channelOf, drained, release } from "./pipes.js";
import { killFamily, type StopSignal, stopFamily } from "./stop.js";

/** The programs whose `spawn` has not settled, each with the signal that would ask it to end. */
const running = new Map<ProcessIdentity, { signal: StopSignal; converses: boolean }>();

/** Kills every program that is still running, with its children, before it returns. Servers of finished steps live on. */
export function killAllProcesses(): void {
  for (const identity of running.keys()) killFamily(identity);
}

/**
 * Call this on Ctrl-C, before the runs are aborted. Their programs are then stopped with SIGINT, as a terminal would
 * stop them. An agent, to which that may only mean "end this turn", still gets SIGTERM.
 */
export function passOnInterrupt(): void {
  for (const program of running.values()) if (!program.converses) program.signal = "SIGINT";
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
  const launched = launch(machine, command, args, options, tag);
  if (launched instanceof Promise) return launched;
  const { child, descriptor } = launched;
  const identity = identify(child.pid, tag, options.grace);
  running.set(identity, { signal: "SIGTERM", converses: options.onStdio !== undefined });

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
    stopping ??= stopFamily(identity, running.get(identity)?.signal).then(() => void setTimeout(exited, 1000).unref());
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
  const captures = { stdout: new Capture("stdout", maxBytes), stderr: new Capture("stderr", maxBytes) };
  for (const pipe of child.stdio as (Duplex | null)[]) {
    if (!pipe) continue;
    // A program may end without reading what it was sent. Its exit code tells the story, not EPIPE.
    pipe.on("error", () => {});
    // Otherwise Node shuts our end down first, which takes a call and a turn of the loop for each pipe.
    pipe.allowHalfOpen = true;
  }
  for (const stream of options.onStdio ? (["stderr"] as const) : (["stdout", "stderr"] as const)) {
    launched[stream]?.listen((chunk) => {
      captures[stream].add(chunk);
      guard(() => log?.write(stream, chunk));
    });
  }
  guard(() => {
    options.onStart?.(identity);
    if (descriptor) options.onDescriptor?.(channelOf(descriptor, descriptor, guard));
    if (options.onStdio)
      options.onStdio(channelOf(child.stdin as Writable, launched.stdout?.stream() as Readable, guard));
    else if (child.stdin !== descriptor) child.stdin?.end(options.stdin);
  });

  await ended;
  cancelTimer?.();
  signal?.removeEventListener("abort", abort);
  if (options.stopsLeftovers) stop();
  await stopping;
  const outputs = [launched.stdout, launched.stderr].flatMap((output) => output?.rest()?.resume() ?? []);
  await drained(descriptor && descriptor !== child.stdin ? [...outputs, descriptor.resume()] : outputs);
  // The last of the output may have failed to reach the log.
  await stopping;
  running.delete(identity);
  for (const pipe of outputs) release(pipe);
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
    ...(options.bytes && { bytes: { stdout: captures.stdout.bytes(), stderr: captures.stderr.bytes() } }),
  };
}
