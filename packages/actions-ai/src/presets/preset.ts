import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ProgramNeeds } from "@catalyst/definition";
import type { Usage } from "../pricing/prices.js";
import type { AgentName } from "../settings.js";
import type { Place } from "./place.js";

/** What a step wants of an agent's process. */
export interface Wishes extends Place {
  /** The step's tools, by Claude Code's names, without those that Catalyst lends. */
  tools: string[];
  /** The names of the MCP servers that it gets, Catalyst's own included. */
  servers: string[];
  model?: string;
  effort?: string;
  system?: string;
  /** Whether it is to pass over the project's settings, which can name commands to run. */
  isolated: boolean;
  sandboxed: boolean;
  /** Paths that its file tools may not read. */
  denied: string[];
  /** A folder for this turn's files, which it may read. */
  folder: string;
}

/** How to start an agent so that it does as a step wishes, and asks before each use of a tool. */
export interface Launch {
  args?: string[];
  env?: Record<string, string | undefined>;
  /** Files to put into the turn's folder, by name. */
  files?: Record<string, string>;
  /** A command that the agent's own is appended to. */
  wrapper?: string[];
  /** The `_meta` of its sessions, and their mode. */
  meta?: Record<string, unknown>;
  mode?: string;
  /**
   * What it needs of a sandbox. It may write only its sessions and its sign-in, so that nothing it leaves in the home
   * folder is run later. A folder in `write` ends in a slash, and is made first.
   */
  needs: ProgramNeeds;
}

/** What one of an agent's messages says beyond the protocol. */
export interface Sign {
  /** What a request has cost. A number is its tokens, where their kinds are not told. */
  used?: Usage | number;
  model?: string;
  /** The tokens that its total in dollars covers, and how many of them are from before this prompt. */
  covered?: { all: number; earlier: number };
  /** The turn has failed, and what the agent says next is the error. */
  failed?: boolean;
  /** A failure that the agent would go on retrying in vain. */
  hopeless?: { status?: number; detail: string; unavailable?: boolean };
  /** When a usage limit that was met is lifted, in milliseconds since 1970. */
  limitEnds?: number;
  questions?: { question: string }[];
}

/** Reads the messages of one prompt, by the name of their method. */
export type Reader = (method: string, params: Record<string, unknown>) => Sign | undefined;

/** All that Catalyst knows of one agent. */
export interface Preset {
  name: AgentName;
  title: string;
  package: string;
  command: [string, ...string[]];
  signIn: string;
  /** Only looks whether a place for credentials exists. Reading them is the agent's business. */
  maySignIn(place: Place): boolean;
  /** Its files in a project that can name commands to run. A folder ends in a slash. */
  settingsFiles: string[];
  /** It also takes settings from the project's `.env`. */
  readsDotEnv?: boolean;
  /** The files of instructions that it reads by itself. */
  instructions?: string[];
  /** What `small` and `large` mean where the settings do not say. */
  models?: { small: string; large: string };
  /** The keys of a step that it has nothing for. */
  lacks?: ("effort" | "system")[];
  /** The tools that it gets from Catalyst, since it has none or cannot keep its own within the fence. */
  borrows(place: Place): string[];
  /** What cannot be enforced for it in this place and with these tools, a sentence for each. */
  caveats?(place: Place, tools: readonly string[]): string[];
  /** What it says of its tokens is not enough to price them. */
  unpriced?: boolean;
  /** The tokens that it gives with the end of a turn are wrong. */
  miscountsTurns?: boolean;
  /** It reports dollars itself, as a total for the session. */
  reportsCost?: boolean;
  /** If a refused call is answered at once, it makes another request before it has heard that its turn is cancelled. */
  cancelsLate?: boolean;
  /**
   * A quirk in how it reaches files. `itself`: not through us. `missing-is-empty`: it can create a file only if that
   * reads as empty. `needs-folders`: it cannot make the folder for a new file.
   */
  files?: "itself" | "missing-is-empty" | "needs-folders";
  launch(wishes: Wishes): Launch | Promise<Launch>;
  reader?(): Reader;
  /** For a call to a tool of an MCP server: its name, as `mcp__server__tool`. */
  serverTool(call: ToolCallUpdate, servers: string[]): string | undefined;
}
