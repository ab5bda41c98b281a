import type { Address, Diagnostic, SourceSpan } from "./diagnostic.js";
import type { CodePlaybook, Playbook } from "./playbook.js";

/** Which part of a node to mark. Its value, by default. */
export interface Pinpoint {
  /** The key that names it. */
  key?: boolean;
  /** A stretch of a text value, counted in the text as loaded. */
  offset?: number;
  length?: number;
}

/** A playbook together with where it came from. */
export interface LoadedPlaybook {
  /** Holds whatever could be read, even when `diagnostics` has errors. */
  playbook: Playbook | CodePlaybook;
  /** Relative to the project's folder, where the file is inside it. The loader can load this again. */
  file?: string;
  diagnostics?: Diagnostic[];
  /** It comes with Catalyst. An upgrade is nobody's edit, so a run goes on with the text that it began with. */
  shipped?: boolean;
  /** Falls back to the nearest enclosing node that the text has. */
  locate?(address: Address, pinpoint?: Pinpoint): SourceSpan | undefined;
}

export interface PlaybookLoader {
  /**
   * Finds a playbook by name or path. `from` is the file of the playbook that asks, and `cwd` its step's working
   * directory. Throws `PlaybookNotFound` only when there is no such file.
   */
  load(reference: string, options?: { from?: string; cwd?: string }): Promise<LoadedPlaybook>;
}
