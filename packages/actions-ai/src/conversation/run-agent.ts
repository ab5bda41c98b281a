import type { ActionContext, PlaybookActionResult } from "@catalyst/definition";
import type { Agent } from "./agent.js";
import type { TaskConfig } from "./config.js";

/**
 * The `execute` of a `ConversationAction`. It gives the agent one turn, and takes care of the schema, `outputs`,
 * `protect`, `continue`, questions, failed gates and crashes.
 */
export async function runAgent<TState>(
  agent: Agent<TState>,
  config: TaskConfig,
  context: ActionContext,
): Promise<PlaybookActionResult> {
  // Every start-up imports this package for its registry.
  return (await import("./converse.js")).converse([agent], config, context);
}
