import type { HostFetchOptions } from "./fetch.js";
import type { Masker } from "./masker.js";
import type { OutputLog, OutputStream, ProcessIdentity, ProcessOptions, ProcessResult } from "./process.js";

export const PATH_PROTOCOLS = ["xe", "temp", "catalyst"] as const;
export type PathProtocol = (typeof PATH_PROTOCOLS)[number];

/** All that the engine knows of the machine. */
export interface Host {
  /** The project's folder, absolute. */
  readonly root: string;
  /** As `process.platform`. */
  readonly platform: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Who is at the keyboard, for the record of an answer. */
  user(): string;
  /** Milliseconds since 1970. */
  now(): number;
  /** From 0 up to 1. */
  random(): number;
  /** Text that no other call gives. */
  uniqueId(): string;
  /** Calls back after any number of milliseconds, unless the returned function is called first. */
  setTimer(milliseconds: number, callback: () => void): () => void;
  /** Resolves once pending promises, signals and I/O have had their turn. */
  tick(): Promise<void>;
  /** Runs code that could spin for ever, such as a regular expression. Throws `TimeLimitExceeded` past the limit. */
  withinTime<T>(milliseconds: number, work: () => T): T;
  readonly files: HostFiles;
  /** Files are made on first output, as `<file>.stdout.log` and `<file>.stderr.log`. `onText` gets masked text. */
  openOutput(options: { file?: string; masker: Masker; onText(stream: OutputStream, text: string): void }): OutputLog;
  /**
   * Runs a program in a process group of its own. Settles when the program ends, even if a child of it keeps the
   * pipes; after a timeout or an abort, only once all that it started is gone. Rejects with `ProgramNotFound`,
   * `InvalidCwd` or `SpawnFailed`, with the abort's reason, or with the log's `StateError`.
   */
  spawn(command: string, args: readonly string[], options?: HostProcessOptions): Promise<ProcessResult>;
  /** Stops what is left of a program and of all that it started. Resolves to whether any of that was still there. */
  stopProcess(identity: ProcessIdentity): Promise<boolean>;
  /** Whether anything of such a group is still there. A host that cannot tell leaves this out. */
  isRunning?(identity: ProcessIdentity): boolean;
  /** Is told that a program will soon be started, and may get ready for that meanwhile. */
  prepareToSpawn?(): void;
  /** Sends an HTTP request, as `Fetch` describes. A host without a network leaves this out. */
  fetch?(url: string | URL, options?: HostFetchOptions): Promise<Response>;
  /** Where a program is on the PATH. */
  findProgram(name: string): string | undefined;
}

export interface HostProcessOptions extends ProcessOptions {
  log?: OutputLog;
  /** Past this many bytes, a stream's value is unusable. */
  maxBytes?: number;
  /** The milliseconds between asking the program to end and killing it. Ten seconds by default. */
  grace?: number;
  /** Shares this process's terminal. Unless it is `quiet` or its `bytes` are wanted, the program has that as its streams. */
  terminal?: { keepsStdout: boolean };
  /** Called before the program is sent anything. */
  onStart?(identity: ProcessIdentity): void;
}

export interface HostFiles {
  /** Joins paths into an absolute one, starting at the project's folder. */
  resolve(...paths: string[]): string;
  /** The absolute folder that a protocol stands for. */
  folderOf(protocol: PathProtocol): string;
  /** The folder that `~` stands for. Without one, `~` is an ordinary name. */
  home?(): string | undefined;
  exists(path: string): boolean;
  /** Undefined when there is no such file. */
  readText(path: string): string | undefined;
  /**
   * For a host whose files are elsewhere. After `exists` or `readText` has thrown for want of an answer, this fetches
   * it, and the step is evaluated again.
   */
  fetchMissed?(): Promise<void> | undefined;
  /** Writes a whole file or nothing, making its folders. */
  write(path: string, content: string | Uint8Array): Promise<void>;
}
