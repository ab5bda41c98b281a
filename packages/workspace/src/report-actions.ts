import type {
  ActionClass,
  ActionContext,
  ActionMetadata,
  ActionRegistry,
  PlaybookActionResult,
  RunReport,
} from "@catalyst/definition";
import type { GitWorkspace } from "./workspace.js";

/** What the actions are lent of the project. It is asked for only when one of them runs. */
type Open = () => { workspace: GitWorkspace; actions: ActionRegistry; report(runId: string): Promise<RunReport> };
type Execute = (config: { step?: string }, context: ActionContext) => Promise<PlaybookActionResult>;

/** `run-diff` and `run-receipt`, which give a playbook what `catalyst diff` and `catalyst receipt` print. */
export function reportActions(open: Open): ActionRegistry {
  const step = {
    type: "string",
    description: "A step beside this one or around it, by name. By default the whole run.",
  };
  return {
    "run-diff": actionOf(
      "Shows what this run has changed so far, without the work that was uncommitted before it. Its value is `{patch, files: [{path, status, additions, deletions}]}`.",
      { step },
      async (config, context) => {
        const { workspace, report } = open();
        const run = await report(context.runId);
        const { files, patch } = await workspace.diff(run, config.step && nearest(run, config.step, context.step));
        return { value: { files, patch: Buffer.from(patch).toString() } };
      },
    ),
    "run-receipt": actionOf("Gives this run's receipt so far, as Markdown.", {}, async (_, { runId }) => {
      const { workspace, actions, report } = open();
      return { value: await workspace.receiptAsMarkdown(await workspace.receipt(await report(runId), actions)) };
    }),
  };
}

function actionOf(description: string, properties: Record<string, { type: string }>, execute: Execute): ActionMetadata {
  const action: ActionClass = class {
    execute = execute;
  };
  const configSchema = { type: "object", properties, additionalProperties: false };
  const [primaryProperty] = Object.keys(properties);
  return { description, readOnly: true, yields: true, primaryProperty, configSchema, load: async () => action };
}

/** In a loop or a child playbook, many steps have one name. */
function nearest({ steps }: RunReport, name: string, from: string): string {
  const parts = from.split("/");
  const paths = parts.map((_, depth) => [...parts.slice(0, depth), name].join("/"));
  return paths.findLast((path) => steps.some((one) => one.path === path)) ?? name;
}
