import { DiagnosticsError, isCatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { AutoAgent } from "@catalyst/guided/internal";
import { createCatalyst } from "../catalyst.js";
import { Terminal } from "../terminal/terminal.js";

/** The agent of `guide --auto`: the project's ACP agent if it names one, and else Claude. */
export async function ownAgent({ json }: { json?: boolean }): Promise<{ agent: AutoAgent; terminal: Terminal }> {
  const catalyst = await createCatalyst();
  const settings: unknown = Reflect.get(catalyst.config, "ai");
  const { agent: command, tools } = isRecord(settings) ? settings : {};
  const step = {
    action: command ? "agent" : "claude-prompt",
    config: Array.isArray(tools) && tools.length > 0 ? { tools } : {},
  };
  // No step should be taken for an agent that cannot start.
  const lacking = await catalyst.validate({
    name: "guided-step",
    steps: [{ ...step, config: { ...step.config, prompt: "?" } }],
  });
  if (lacking.length > 0) throw new DiagnosticsError(lacking.map((problem) => ({ ...problem, severity: "error" })));

  const terminal = new Terminal(catalyst, { json });
  const walk: AutoAgent["walk"] = (playbook, inputs, runId) =>
    terminal.walk((options) =>
      catalyst.resume(runId, options).catch((error: unknown) => {
        if (isCatalystError(error) && error.code === "RunEnded") return catalyst.status(runId);
        if (isCatalystError(error) && error.code === "RunNotFound")
          return catalyst.run(playbook, inputs, { ...options, runId });
        throw error;
      }),
    );
  return { agent: { step, walk }, terminal };
}
