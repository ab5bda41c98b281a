import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ActionContext, CatalystError, type PlaybookActionResult } from "@catalyst/definition";
import type { TaskConfig } from "./config.js";
import { type Agents, Conversation } from "./conversation.js";
import { dataOrText, jsonIn, withoutThinking } from "./json.js";
import { questionWait, schemaFeedback } from "./messages.js";
import { protecting } from "./protecting.js";

/** Takes one turn of a step's conversation, and judges its end. The engine calls again for a repair, an answer or a resume. */
export async function converse(
  agents: Agents,
  config: TaskConfig,
  context: ActionContext,
): Promise<PlaybookActionResult> {
  if (!statSync(context.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new CatalystError(`There is no folder "${context.cwd}".`, "AIInvalidCwd", "Correct the step's cwd.");
  const problemsWith = config.schema && (await import("./schema.js")).compileSchema(config.schema);
  const conversation = new Conversation(agents, config, context);
  const end = await protecting(config.protect, conversation, context);
  if (end.kind === "restored") return { error: end.error };
  if (end.kind === "wait") return { wait: end.wait };
  if (end.kind === "questions") {
    await conversation.record({ phase: "asked", questions: end.questions });
    return { wait: questionWait(end.questions) };
  }

  const text = withoutThinking(end.text);
  if (text.trim() === "")
    throw new CatalystError("The reply is empty.", "AIResponseEmpty", "Resume the run to ask again.");
  let value: unknown = config.return === undefined ? text : dataOrText(text, config.return);
  if (problemsWith) {
    const json = jsonIn(text, { amidProse: true });
    value = json && (problemsWith(json.value).length === 0 || problemsWith(text).length > 0) ? json.value : text;
    const problems = json || problemsWith(text).length === 0 ? problemsWith(value) : ["the answer is not JSON"];
    if (problems.length > 0) {
      await conversation.record({ phase: "misfit", message: schemaFeedback(problems) });
      const message = `The answer does not fit the schema: ${problems.join("; ")}.`;
      const error = new CatalystError(message, "AISchemaMismatch", "Resume the run for more attempts.");
      return { value: text, error: Object.assign(error, { metadata: { repairable: true, problems } }) };
    }
  }
  await conversation.record({ phase: "answered", message: undefined });
  const absent = config.outputs?.filter((file) => !existsSync(resolve(context.cwd, file))) ?? [];
  if (absent.length > 0) {
    const message = `The gate "outputs" did not pass: there is no ${absent.join(", no ")}.`;
    return { value, error: new CatalystError(message, "GateFailed", "Resume the run for more attempts.") };
  }
  conversation.share();
  return { value };
}
