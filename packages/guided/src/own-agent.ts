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

/** The project's agent if it names one, else Claude, else the one that is installed. It refuses one that cannot start, before a step is taken. */
export async function agentStep({ settings, validate }: AutoAgent): Promise<AgentStep> {
  const { agent: command, use, tools } = isRecord(settings.ai) ? settings.ai : {};
  const config = Array.isArray(tools) && tools.length > 0 ? { tools } : {};
  const refusals: Diagnostic[][] = [];
  for (const action of command || use ? ["agent"] : ["claude-prompt", "agent"]) {
    const found = await validate({ name: "guided-step", steps: [{ action, config: { ...config, prompt: "?" } }] });
    const lacking = found.filter(({ hint }) => !hint);
    if (lacking.length === 0) return { action, config };
    refusals.push(lacking);
  }
  throw new DiagnosticsError((refusals[0] ?? []).map((problem) => ({ ...problem, severity: "error" })));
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
