import {
  type Diagnostic,
  DiagnosticsError,
  type ExecutionResult,
  isCatalystError,
  type Playbook,
  type Runs,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";

/** What `auto` is lent, to have an agent of our own do the steps. */
export interface AutoAgent {
  runs: Runs;
  /** The project's settings. */
  settings: Record<string, unknown>;
  validate(playbook: Playbook): Promise<Diagnostic[]>;
}

/** An AI step, without its prompt. */
export interface AgentStep {
  action: string;
  config: object;
}

/** The project's ACP agent if it names one, and else Claude. It refuses one that cannot start, before a step is taken. */
export async function agentStep({ settings, validate }: AutoAgent): Promise<AgentStep> {
  const { agent: command, tools } = isRecord(settings.ai) ? settings.ai : {};
  const action = command ? "agent" : "claude-prompt";
  const config = Array.isArray(tools) && tools.length > 0 ? { tools } : {};
  const found = await validate({ name: "guided-step", steps: [{ action, config: { ...config, prompt: "?" } }] });
  const lacking = found.filter(({ hint }) => !hint);
  if (lacking.length > 0) throw new DiagnosticsError(lacking.map((problem) => ({ ...problem, severity: "error" })));
  return { action, config };
}

export function startOrResume(
  runs: Runs,
  runId: string,
  playbook: Playbook,
  inputs: Record<string, unknown>,
): Promise<ExecutionResult> {
  return runs.resume(runId).catch((error: unknown) => {
    if (isCatalystError(error) && error.code === "RunEnded") return runs.status(runId);
    if (isCatalystError(error) && error.code === "RunNotFound") return runs.run(playbook, inputs, { runId });
    throw error;
  });
}
