import { CatalystError, failsValidation } from "@catalyst/definition";
import { z } from "zod";
import type { Background } from "./background.js";
import type { McpOptions, McpServices } from "./services.js";
import type { AddTool } from "./tool.js";

export const BRIEFLY = 5;

const runId = z.string().describe("The run's id.");
const playbook = z.string().describe("A playbook's name, or the path of its file.");
const wait = (seconds: number): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(50).default(seconds).describe("How many seconds to wait for the run to stop.");

/** The tools for ordinary playbooks and their runs. */
export function addRunTools(
  add: AddTool,
  services: McpServices,
  background: Background,
  { allowApprove, strictHints }: Pick<McpOptions, "allowApprove" | "strictHints">,
): void {
  const { engine: runs } = services;
  add(
    "list",
    {
      description: "Lists the project's playbooks with their inputs, and its guided playbooks.",
      input: {},
      readOnly: true,
    },
    () => services.list(),
  );
  add(
    "validate",
    {
      description: "Finds the mistakes in a playbook, ordinary or guided, without running it.",
      input: {
        playbook,
        strict: z
          .boolean()
          .optional()
          .describe("Warnings make it invalid too. A hint does only if the settings say so."),
      },
      readOnly: true,
    },
    async (input) => {
      const diagnostics = await services.validate(input.playbook);
      const rules = { strict: input.strict, hints: strictHints };
      return { valid: !diagnostics.some((diagnostic) => failsValidation(diagnostic, rules)), diagnostics };
    },
  );
  add(
    "run",
    {
      description:
        'Starts an ordinary playbook. If the status is still "running", it goes on in the background: ask "status". If it waits for a task, do that and call "complete".',
      input: {
        playbook,
        inputs: z.record(z.string(), z.unknown()).default({}),
        runId: runId.optional(),
        wait: wait(BRIEFLY),
      },
    },
    (input) =>
      background.walk(
        (options) => runs.run(input.playbook, input.inputs, { ...options, runId: input.runId }),
        input.wait,
      ),
  );
  add(
    "resume",
    {
      description: "Goes on with a run that failed or was interrupted. It never counts as an approval.",
      input: { runId, wait: wait(BRIEFLY) },
    },
    (input) => background.walk((options) => runs.resume(input.runId, options), input.wait),
  );
  add(
    "status",
    {
      description: "Shows a run by its runId, or a guided run by its playbook.",
      input: { runId: runId.optional(), playbook: playbook.optional(), runDir: z.string().optional(), wait: wait(0) },
    },
    async ({ wait: seconds, ...input }) => {
      if (input.playbook !== undefined)
        return (await services.guide({ ...input, playbook: input.playbook, command: "status" })).report;
      if (input.runId !== undefined) return background.status(input.runId, seconds);
      throw new CatalystError("No run is named.", "InvalidUsage", "Give a runId, or a guided playbook.");
    },
  );
  add(
    "logs",
    {
      description: "Shows what a run's steps printed and logged.",
      input: { runId, step: z.string().optional() },
      readOnly: true,
    },
    (input) => services.logs(input.runId, input.step),
  );

  const { diff, receipt } = services;
  if (diff) {
    const description = "Shows what a run, or one step or item of it, changed in the files.";
    add("diff", { description, input: { runId, step: z.string().optional() }, readOnly: true }, (input) =>
      diff(input.runId, input.step),
    );
  }
  if (receipt) {
    const description = "Shows each gate and approval of a run with the files that it held for, and each agent's cost.";
    add("receipt", { description, input: { runId }, readOnly: true }, (input) => receipt(input.runId));
  }

  const report = runs.report?.bind(runs);
  if (report) {
    add(
      "rerun",
      {
        description: "Starts a new run with the playbook and the inputs of an earlier one.",
        input: {
          runId,
          inputs: z.record(z.string(), z.unknown()).default({}).describe("Those that are to differ."),
          from: z.string().optional().describe("The first step to run. The earlier ones keep their results."),
          wait: wait(BRIEFLY),
        },
      },
      async ({ runId: earlier, inputs, from, wait: seconds }) => {
        if (from !== undefined && !allowApprove) {
          const guidance = "Leave it out, or ask the user to run the command.";
          throw new CatalystError(
            '"from" would reuse approvals, which this server may not give.',
            "InvalidUsage",
            guidance,
          );
        }
        const { file, playbookName } = await report(earlier, { values: false });
        const rerun = { runId: earlier, from };
        return background.walk((options) => runs.run(file ?? playbookName, inputs, { ...options, rerun }), seconds);
      },
    );
  }

  for (const decision of allowApprove ? (["approve", "reject"] as const) : []) {
    add(
      decision,
      {
        description: `Answers what a run waits for with "${decision}", on the user's behalf.`,
        input: {
          runId,
          step: z.string().optional(),
          choices: z.array(z.string()).optional(),
          comment: z.string().optional(),
          wait: wait(BRIEFLY),
        },
      },
      ({ runId: id, wait: seconds, ...answer }) =>
        background.walk((options) => runs.answer(id, { ...options, ...answer, decision, by: "mcp" }), seconds),
    );
  }
  const cancel = allowApprove && runs.cancel?.bind(runs);
  if (!cancel) return;
  add(
    "cancel",
    {
      description: "Stops a run for good and runs its finally blocks, on the user's behalf.",
      input: { runId, wait: wait(BRIEFLY) },
    },
    (input) => background.walk((options) => cancel(input.runId, options), input.wait),
  );
}
