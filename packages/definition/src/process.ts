import type { ProgramNeeds } from "./confinement.js";
import type { UnusableValue } from "./value.js";

export type OutputStream = "stdout" | "stderr";

/** One end of a conversation with a running program. */
export interface Channel {
  write(data: string | Uint8Array): void;
  end(): void;
  onData(listener: (data: Uint8Array) => void): void;
}

export interface ProcessOptions {
  cwd?: string;
  /** Added to the host's environment. Undefined removes a variable. */
  env?: Record<string, string | undefined>;
  /** Start from an empty environment, not the host's. */
  cleanEnv?: boolean;
  /** Without it, the program sees end of file. */
  stdin?: string | Uint8Array;
  /** Milliseconds, after which the program and all that it started are stopped. */
  timeout?: number;
  signal?: AbortSignal;
  /** Keeps output out of the log and off the terminal. It is still in the result. */
  quiet?: boolean;
  /** The result has the output as bytes too, for a program that may print what is not UTF-8. */
  bytes?: boolean;
  /** Opens descriptor 3 in both directions. Called once the process is on record, so that a resume can stop it. */
  onDescriptor?(channel: Channel): void;
  /**
   * Opens the channel of `onDescriptor` as stdin and only for writing, since Git Bash and WSL do not inherit descriptor
   * 3. A program whose stdin is a device, such as the terminal, still finds it on descriptor 3.
   */
  descriptorOnStdin?: boolean;
  /** Talks over stdin and stdout, which is then neither logged nor kept. */
  onStdio?(channel: Channel): void;
  /** Counts only in a sandbox. */
  needs?: ProgramNeeds;
  /** It does only what the author asked, and so runs outside any sandbox. The action answers for what it starts. */
  unconfined?: boolean;
  /** When it ends, whatever it has left running is stopped. */
  stopsLeftovers?: boolean;
}

export interface ProcessResult {
  /** 128 plus the signal's number, for a process that a signal ended. */
  exitCode: number;
  signal?: string;
  timedOut: boolean;
  stdout: string | UnusableValue;
  stderr: string | UnusableValue;
  /** If they were asked for. A stream that is too large for a value is absent. */
  bytes?: { stdout?: Uint8Array; stderr?: Uint8Array };
}

/** Enough to find a process again after a crash, and never to mistake another for it. */
export interface ProcessIdentity {
  pid: number;
  /** Names this boot of this machine. */
  machine: string;
  /** When the process began, in the system's own terms. */
  began: string;
  /** The milliseconds that it may take to clean up, if its step said. */
  grace?: number;
}

/** Where a step's output goes: masked, then to its log files and to whoever watches. */
export interface OutputLog {
  /** Throws a `StateError` if the log cannot be written. */
  write(stream: OutputStream, data: string | Uint8Array): void;
  /** The log file as a message should name it, if there is one. */
  fileOf(stream: OutputStream): string | undefined;
  close(): void;
}
