import type { ActionContext } from "@catalyst/definition";

/** The part of a step's context that talking to GitHub takes. */
export type GitHubContext = Pick<ActionContext, "cwd" | "env" | "fetch" | "timeout" | "signal" | "spawn"> & {
  secrets: Pick<ActionContext["secrets"], "add">;
  logger: Pick<ActionContext["logger"], "warning">;
};
