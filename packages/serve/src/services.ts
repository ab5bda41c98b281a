import type { IncomingMessage, ServerResponse } from "node:http";
import type {
  PlaybookSchedule,
  PlaybookState,
  ProjectPlaybooks,
  Records,
  Refusal,
  RunFinder,
  Runs,
} from "@catalyst/definition";
import type { ServeSettings } from "./settings.js";

/** What the server is lent. */
export interface ServeServices {
  runs: Runs;
  playbooks: ProjectPlaybooks;
  settings: ServeSettings;
  /** Where the values of secret inputs are. */
  env: Readonly<Record<string, string | undefined>>;
  /** All that the server remembers, beside the runs themselves. */
  records(name: string): Promise<Records>;
  /** Fills in the placeholders of a trigger's inputs. */
  evaluate(authored: unknown, variables: Record<string, unknown>): unknown;
  /** When a paused run can move by itself. One that polls can at `nextLook`. */
  dueTime(run: Pick<PlaybookState, "status" | "waiting">, nextLook: number): number | undefined;
  /** Gives a schedule's first time after another. */
  timetableOf(schedule: PlaybookSchedule): (after: number) => number | undefined;
  /** The runs as one person may use them. */
  runsAs(runs: Runs, login: string): Runs;
  page: Page;
  notices?: {
    sweep(warn: (message: string) => void): Promise<void>;
    expect(runId: string, warn: (message: string) => void): () => Promise<void>;
    refused(start: { key: string; playbook: string; error: Refusal }, warn: (message: string) => void): Promise<void>;
  };
  /** Without it, `/hooks/github` takes nothing. */
  github?: GitHubHooks;
  /** One line for whoever runs the server. */
  log(message: string): void;
}

/** A person who has signed in. */
export interface Visitor extends RunFinder {
  login: string;
  runs: Runs;
  /** The schedules, and the starts that were refused or skipped. */
  schedules(): Promise<object>;
}

export interface Page {
  /** Without a visitor, it answers 401 with the page that asks for a token. */
  handle(request: IncomingMessage, response: ServerResponse, visitor: Visitor | undefined): Promise<void>;
}

export interface GitHubHooks {
  /** The secret that GitHub signs with. */
  secret: string;
  /** Acts on the event whose payload is in `file`. Gives the refusals that are faults. */
  handle(
    event: { name: string; id: string; file: string },
    runs: Runs,
    signal: AbortSignal,
  ): Promise<{ subject: string; code: string; message: string }[]>;
}
