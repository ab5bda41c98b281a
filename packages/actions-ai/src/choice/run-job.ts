import type { ActionContext, PlaybookActionResult } from "@catalyst/definition";
import type { Agent } from "../conversation/agent.js";
import { converse } from "../conversation/converse.js";
import { throwFirst } from "../conversation/errors.js";
import type { Job } from "../conversation/job.js";
import { settingsOf } from "../settings.js";
import { type Choice, choicesFor, type Named } from "./choose.js";
import { budgetHints, problemsWith } from "./problems.js";

/** The `execute` of each of Catalyst's own AI steps. */
export async function runJob(
  named: Named,
  job: Job & { prompt: string },
  context: ActionContext,
): Promise<PlaybookActionResult> {
  const [own, ...fallbacks] = choicesFor(named, job, context);
  const instructions = own.job.instructions ?? (job.tools.length > 0 && settingsOf(context).instructions);
  const others = fallbacks.map((fallback) => () => agentFor(fallback, context));
  return converse([await agentFor(own, context), ...others], { ...job, instructions }, context);
}

/** Loads only what this choice needs, since each way to a model has a large library. */
async function agentFor(choice: Choice, context: ActionContext): Promise<Agent<unknown>> {
  // A command that is given reports its own absence, with the cause.
  const tolerated = choice.via === "acp" && choice.given ? "MissingDependency" : undefined;
  throwFirst(
    problemsWith(choice, context).filter(({ severity, code }) => severity !== "warning" && code !== tolerated),
  );
  if (choice.via === "provider")
    return new (await import("../model/model-agent.js")).ModelAgent(choice.provider, choice.job, context);
  if (choice.via !== "acp") return new (await import("../claude/claude-agent.js")).ClaudeAgent(choice.job, context);
  const left = context.remainingBudget();
  const budgeted = (["usd", "tokens"] as const).filter((currency) => left[currency] !== undefined);
  const { root, env, settings, playbook } = context;
  for (const { message } of budgetHints(choice, { root, env, settings, playbook, budgeted }))
    context.logger.warning(message);
  return new (await import("../acp/acp-agent.js")).AcpAgent(choice, choice.job, context);
}
