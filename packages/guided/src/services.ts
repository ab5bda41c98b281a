import type { RunFolder, RunStore, Runs } from "@catalyst/definition";
import type { DataReader } from "./parse/parse.js";

/** What guides are lent. The runs and the reader are asked for only when needed, since most commands need neither. */
export interface GuideServices {
  /** The project's folder, and where paths that the caller typed start. */
  root: string;
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  /** A guide keeps its notes in a run's journal, and its links beside the runs. */
  store: RunStore & { runFolder: RunFolder };
  /** They must be kept in `store`, and have the actions of `guidedActions`. */
  runs(): Promise<Runs>;
  readData: DataReader;
  /** Runs `work` while no other guide of this project does. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}
