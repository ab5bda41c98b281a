import type { RepositoryAccess } from "../permission.js";

export interface Repository extends RepositoryAccess {
  /** What its REST paths begin with. */
  readonly path: string;
  readonly api: {
    get<T>(path: string): Promise<T>;
    /** Every page. */
    list<T>(path: string): Promise<T[]>;
    write<T>(method: string, path: string, body?: unknown): Promise<T>;
  };
}

/** What this source is lent of GitHub, and of the steps that talk to it. */
export interface GitHub {
  /** The event's repository. It is asked for only when needed, and often. */
  repository(): Promise<Repository>;
  /** Marks a text as ours, so that it starts nothing. */
  withMarker(text: string, key: string): string;
  isMarked(text: string | undefined): boolean;
  /** Whether a step of this action opens an issue or a pull request, and gives its `number`. */
  opensThread(action: string): boolean;
}
