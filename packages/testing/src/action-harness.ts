import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  type ActionClass,
  type ActionContext,
  type ActionMetadata,
  CatalystError,
  type LogLevel,
  type PlaybookAction,
  type PlaybookActionResult,
  type RunError,
} from "@catalyst/definition";
import type { Workbench } from "./workbench.js";

export interface ActionOutcome {
  status: string;
  value: unknown;
  error: RunError | null;
  /** The variables that it set. */
  variables: Record<string, unknown>;
  logs: { level: LogLevel; message: string }[];
}

export interface ActionHarness {
  /** The scratch folder that the action works in. */
  readonly cwd: string;
  /** Runs the action as a step of the real engine, so its config is checked and read as in a playbook. */
  run(config: unknown, options?: { variables?: Record<string, unknown> }): Promise<ActionOutcome>;
  /** The same, but its first reply is lost and the step is tried again: `recover` must keep it from happening twice. */
  runWithLostReply(config: unknown): Promise<ActionOutcome>;
  /** Removes the folder. */
  close(): void;
}

/** For the author of an action: its class, or its entry in a generated registry. */
export function createActionHarness(
  workbench: Workbench,
  action: ActionClass | ActionMetadata,
  { files = {}, env = {} }: { files?: Record<string, string>; env?: Record<string, string> } = {},
): ActionHarness {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-action-")));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }

  async function run(
    config: unknown,
    { variables = {}, loseReply = false }: { variables?: Record<string, unknown>; loseReply?: boolean },
  ): Promise<ActionOutcome> {
    const Action = "load" in action ? await action.load() : action;
    const instance = new Action() as PlaybookAction;
    let lose = loseReply;
    class Watched {
      static check = Action.check?.bind(Action);
      takesBigIntegers = instance.takesBigIntegers;
      recover = instance.recover?.bind(instance);
      async execute(given: unknown, context: ActionContext): Promise<PlaybookActionResult> {
        const result = await instance.execute(given, context);
        if (!lose) return result;
        lose = false;
        throw new CatalystError("The reply was lost.", "HarnessNetworkError");
      }
    }
    const { primaryProperty, properties, idempotent, readOnly, writesWith, agent, dependencies, configSchema } = action;
    const traits =
      "load" in action
        ? action
        : {
            primaryProperty,
            properties,
            idempotent,
            readOnly,
            writesWith,
            agent,
            dependencies,
            configSchema,
            hasCheck: !!Action.check,
          };
    const host = workbench.createHost({ PATH: workbench.host.env.PATH, HOME: cwd, ...env });
    const engine = workbench.createEngine({
      host,
      loader: workbench.loader,
      actions: { subject: { ...traits, load: async () => Watched } },
    });
    // As inputs, so that no placeholder in a value is read.
    const inputs = Object.entries(variables).map(([name, value]) => ({
      name,
      type: (Array.isArray(value) ? "list" : typeof value) as "string",
    }));
    const errorPolicy = loseReply
      ? { HarnessNetworkError: { action: "Stop", retryCount: 1, delay: 0 }, default: { action: "Stop" } }
      : undefined;
    const steps = [{ name: "subject", action: "subject", config, errorPolicy: errorPolicy as never }];
    const { runId } = await engine.run({ playbook: { name: "harness", inputs, steps } }, variables, { cwd });
    const { status, error, steps: reported } = await engine.report(runId);
    const [step] = reported;
    return {
      status,
      error,
      value: step?.value,
      variables: step?.writes ?? {},
      logs: step?.logs.map(({ level, message }) => ({ level, message })) ?? [],
    };
  }

  return {
    cwd,
    run: (config, { variables = {} } = {}) => run(config, { variables }),
    runWithLostReply: (config) => run(config, { loseReply: true }),
    close: () => rmSync(cwd, { recursive: true, force: true }),
  };
}
