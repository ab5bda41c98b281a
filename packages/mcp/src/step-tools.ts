import { CatalystError, type RunWait } from "@catalyst/definition";
import { z } from "zod";
import type { Background } from "./background.js";
import { BRIEFLY } from "./run-tools.js";
import type { GuideCall, McpServices } from "./services.js";
import { type AddTool, Refused } from "./tool.js";

const playbook = z.string().describe("A guided playbook: its path, or its name in .claude/playbooks/.");
const place = {
  runDir: z.string().optional().describe("The run directory. By default the playbook's newest unfinished run."),
  runId: z.string().optional().describe("The run's id. Without a playbook: an ordinary run that waits for a task."),
  vars: z.record(z.string(), z.unknown()).optional().describe("Variables to set."),
};
const either = { playbook: playbook.optional(), ...place };
const about = { step: z.string().describe("The step's id."), note: z.string().optional() };

type Input = Omit<Partial<GuideCall>, "command"> & { vars?: Record<string, unknown> };

/** The tools with which the client does steps itself: those of a guided playbook, and the tasks of an ordinary run. */
export function addStepTools(add: AddTool, services: McpServices, background: Background): void {
  const { engine: runs } = services;
  const guide = async (
    command: GuideCall["command"],
    { vars, playbook: file = "", ...input }: Input,
  ): Promise<object> => {
    const { report, refused, notices } = await services.guide({ ...input, playbook: file, command, variables: vars });
    const data = notices.length > 0 ? { ...report, notices } : report;
    return refused ? new Refused(data) : data;
  };
  const tasksOf = async ({ runId }: Input): Promise<{ runId: string; status: string; tasks: RunWait[] }> => {
    if (runId === undefined)
      throw new CatalystError("No run is named.", "InvalidUsage", "Give a guided playbook, or a runId.");
    const { status, waiting } = await runs.status(runId);
    return { runId, status, tasks: waiting.filter(({ kind }) => kind === "task") };
  };
  const handIn = async (decision: "approve" | "reject", input: Input): Promise<object> => {
    const { runId, tasks } = await tasksOf(input);
    const { step, note, evidence } = input;
    // Only by its whole path, so that no name can turn out to be a person's checkpoint.
    if (!tasks.some((task) => task.step === step))
      throw new CatalystError(
        `Run ${runId} does not wait for a task "${step}".`,
        "StepNotRunning",
        'See "status". Only a person can answer a checkpoint.',
      );
    const answer = { decision, step, comment: note ?? evidence, by: "mcp" };
    const result = await background.walk((options) => runs.answer(runId, { ...options, ...answer }), BRIEFLY);
    const again = result.waiting.some((wait) => wait.step === step && wait.kind === "task");
    return decision === "approve" && (again || result.error?.step === step) ? new Refused(result) : result;
  };

  add(
    "next",
    {
      description:
        'Hands out the next step with its prompt. Do the work, then call "complete". The step is null when none is ready.',
      input: { ...either, resume: z.boolean().optional().describe("Gives the step that is running, if one is.") },
    },
    async ({ resume, ...input }) => {
      if (input.playbook !== undefined) return guide(resume ? "resume" : "next", input);
      const { tasks, ...run } = await tasksOf(input);
      return {
        ...run,
        ready: tasks.map(({ step }) => step),
        step: tasks[0]?.step ?? null,
        prompt: tasks[0]?.message ?? null,
      };
    },
  );
  add(
    "claim",
    {
      description:
        'Takes several ready steps of a guided playbook at once, for a team of agents. They are listed in "ready".',
      input: { playbook, ...place, maxParallel: z.number().int().min(1).optional().describe("4 by default.") },
    },
    (input) => guide("ready", { ...input, claim: true }),
  );
  add(
    "complete",
    {
      description: "Hands a step in. Its gates run, and if one fails the step stays open and the result says why.",
      input: {
        ...either,
        ...about,
        evidence: z.string().optional().describe("What you found, for a gate that needs your own check."),
      },
    },
    (input) => (input.playbook === undefined ? handIn("approve", input) : guide("complete", input)),
  );
  add(
    "fail",
    { description: "Gives a step up, with a note that says why.", input: { ...either, ...about } },
    (input) => (input.playbook === undefined ? handIn("reject", input) : guide("fail", input)),
  );
  add(
    "block",
    { description: "Marks a guided step as needing the user.", input: { playbook, ...place, ...about } },
    (input) => guide("block", input),
  );
  add(
    "skip",
    {
      description: "Skips a guided step whose condition is unknown, and turns out not to hold.",
      input: { playbook, ...place, ...about },
    },
    (input) => guide("skip", input),
  );
}
