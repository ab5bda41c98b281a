import type { Answer, OpenWait, Playbook, RunError, RunStatus, RunStore } from "@catalyst/definition";
import type { DataReader } from "./parse/parse.js";

export interface RunEnd {
  runId: string;
  status: RunStatus;
  error: RunError | null;
}

/** The part of the engine that guides need. It must have the actions of `guidedActions`. */
export interface GuideEngine {
  run(
    playbook: Playbook,
    inputs: Record<string, unknown>,
    options: { runId: string; labels?: Record<string, string> },
  ): Promise<RunEnd>;
  resume(runId: string): Promise<RunEnd>;
  answer(runId: string, answer: Answer & { step: string }): Promise<RunEnd>;
  cancel(runId: string): Promise<RunEnd>;
  report(
    runId: string,
    options: { values: false },
  ): Promise<RunEnd & { steps: { path: string; status: string }[]; waits: OpenWait[] }>;
}

/** What guides are lent. The engine and the reader are asked for only when needed, since most commands need neither. */
export interface GuideServices {
  /** The project's folder, and where paths that the caller typed start. */
  root: string;
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  store: RunStore;
  engine(): Promise<GuideEngine>;
  readData: DataReader;
  /** Runs `work` while no other guide of this project does. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}
