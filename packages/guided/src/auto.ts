import type { Playbook } from "@catalyst/definition";
import { inGuidedRun } from "./guide.js";
import { type AgentStep, type AutoAgent, agentStep, startOrResume } from "./own-agent.js";
import type { GuideRequest, GuideResult } from "./request.js";
import { complete, giveUp, passes } from "./run/steps.js";
import type { GuideServices } from "./services.js";
import { stepPrompt } from "./show/prompt.js";
import { conditionOf, readySteps, stateOf, stepOf, withStatus } from "./state/state.js";

interface Job {
  id: string;
  runId: string;
  /** The playbook's file, which the agent must leave as it is. */
  file: string;
  inputs: { prompt: string; run: string; step: string };
}

/** Has our own agent do one ready step after another, each in a run of its own, until none is left or one stops. */
export async function runAuto(first: GuideRequest, services: GuideServices, agent: AutoAgent): Promise<GuideResult> {
  const work = await agentStep(agent);
  let request = first;
  let taken: GuideResult | undefined;
  for (;;) {
    const jobs: Job[] = [];
    const result = await inGuidedRun(request, services, async (run, { directory }) => {
      request = { playbook: first.playbook, command: "auto", runDir: run.directory };
      for (const open of readySteps(run.state)) {
        const isNew = stateOf(run.state, open.id).status === "pending";
        if (isNew && conditionOf(run.state, open) === undefined)
          giveUp(run, open, "blocked", `A person has to settle the condition "${open.condition}".`);
      }
      const own = withStatus(run.state, "running").find(({ id }) => stateOf(run.state, id).agent_run);
      const step = own ?? readySteps(run.state).find(({ id }) => stateOf(run.state, id).status === "pending");
      if (!step) return {};
      if (!own) run.note("step_started", { step_id: step.id, agent_run: `${run.journal}-agent-${run.revision}` });
      const prompt = stepPrompt(run.state, step, {
        directory: services.cwd === services.root ? directory : run.directory,
      });
      const runId = stateOf(run.state, step.id).agent_run as string;
      jobs.push({ id: step.id, runId, file: run.state.file, inputs: { prompt, run: run.journal, step: step.id } });
      return {};
    });
    taken ??= result;
    const [job] = jobs;
    const { warnings, notices } = taken;
    if (!job) return { ...result, warnings, notices, refused: result.report.status !== "completed" };

    const { status, error } = await startOrResume(agent.runs, job.runId, playbookFor(work, job.file), job.inputs);
    const ended = await inGuidedRun(request, services, async (run) => {
      const step = stepOf(run.state, job.id);
      if (stateOf(run.state, job.id).status !== "running") return {};
      if (status === "cancelled" || error?.code === "GateFailed") giveUp(run, step, "failed", error?.message);
      if (status !== "completed") return { text: `The agent's run ${job.runId} is ${status}.` };
      const gates = await complete(run, step, services.root);
      if (!passes(gates)) giveUp(run, step, "blocked", "A gate needs a person's evidence.");
      return {};
    });
    if (status !== "completed") return { ...ended, warnings, notices, refused: true };
  }
}

function playbookFor({ action, config }: AgentStep, file: string): Playbook {
  const protect = [file.replace(/[^\p{L}\p{N}\s/._-]/gu, "\\$&")];
  const gates = [{ action: "guided-gates", config: { run: "{{run}}", step: "{{step}}", automaticOnly: true } }];
  return {
    name: "guided-step",
    inputs: ["prompt", "run", "step"].map((name) => ({ name, type: "string" })),
    steps: [{ name: "work", action, config: { ...config, protect, prompt: "{{prompt}}" }, gates }],
  };
}
