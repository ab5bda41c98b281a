/** With `auto`, a step goes on without a sandbox where none can be had. `false` lifts one that its own playbook set. */
export type SandboxSetting = boolean | "auto" | SandboxRules;

/** What a sandbox allows or forbids beyond its defaults. Paths start at the working folder. Templates are allowed. */
export interface SandboxRules {
  auto?: boolean;
  /** A condition. Where it does not hold, the key counts as `false`. */
  when?: string | boolean;
  /** Hosts, as `example.com`, `*.example.com` or `127.0.0.1:8080`. */
  network?: string[] | string;
  write?: string[] | string;
  read?: string[] | string;
  /** Paths, or globs within the working folder. */
  hide?: string[] | string;
  /** Paths, or globs within the working folder. */
  readOnly?: string[] | string;
  /** Names of variables to pass on. */
  env?: string[] | string;
}

/** Lets the author's own steps keep clear of what a confined step may have left behind. */
export interface LeftoverGuard {
  /** Why a path may not be used: a link on its way leads out of the working folder, or to what is protected there. */
  linkRefusal(path: string, access: "read" | "write"): string | undefined;
  /** The words that run a program in the sandbox when they stand before it. They hold until the step ends. */
  launcher(folder: string, needs?: ProgramNeeds): Promise<string[]>;
}

/** The sandbox that a step runs in. It confines what `spawn` starts; an action asks it before touching a file itself. */
export interface Confinement {
  /** Why the step may not touch this path, with the key that would allow it. Links are followed. */
  refusal(path: string, access: "read" | "write"): string | undefined;
}

/** What a program needs of a sandbox beyond what its step is given, such as an agent's sign-in. Paths are absolute. */
export interface ProgramNeeds {
  /** Hosts, as `example.com`, `*.example.com` or `127.0.0.1:8080`, or addresses whose host and port are meant. */
  network?: readonly string[];
  /** Files and folders that it may read, also where they would be hidden. */
  read?: readonly string[];
  /** Files and folders that it may write. Those that do not exist are passed over. */
  write?: readonly string[];
  /** Files and folders that it may not change or create, also within what it may write. */
  readOnly?: readonly string[];
  /** Names of variables that it gets from the step's unconfined environment. */
  env?: readonly string[];
  keys?: readonly RelayedKey[];
}

/**
 * A key that a program uses and never holds. It gets a stand-in in `variable`, and the sandbox puts the real key into
 * its requests to `address`, so the commands that it runs have nothing to read. An unset variable is passed over.
 */
export interface RelayedKey {
  variable: string;
  /** The service's base address, which this also allows. */
  address: string;
  /** The variable that tells the program where the service is. Only a loopback `http:` address can do without. */
  addressVariable?: string;
}

/** Lets an action undo part of its own work, on the snapshots of a git repository. */
export interface Snapshots {
  /** Saves the files as they are, and gives a name for that which outlasts this process. */
  take(): Promise<string>;
  /**
   * Makes these paths, relative to the step's `cwd`, as that snapshot has them, after saving what is there. A path that
   * git ignores is in no snapshot, and is left alone.
   */
  putBack(snapshot: string, paths: readonly string[]): Promise<void>;
}
