import { type ActionMetadata, CatalystError, type LoadedPlaybook, type RunError } from "@catalyst/definition";
import { isRecord, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { VirtualClock } from "./clock.js";
import { onMachine } from "./machine.js";
import { readable, sourcesOf } from "./steps.js";
import { standIns } from "./stubs.js";
import { WhatIfInterceptor } from "./suppose.js";
import { withoutMarks, withUnknowns } from "./unknown.js";
import type { WalkOptions, Workbench } from "./workbench.js";

export interface SupposedStep {
  path: string;
  action: string;
  name?: string;
  /** How many steps it is inside. */
  depth: number;
  /** `maybe` where it is inside something that is undecided. */
  runs: "yes" | "maybe" | "no";
  /** What is not known yet stands in `⟨…⟩`. */
  config: unknown;
  /** Such as `changes notes.md`. */
  touches?: string;
  /** The authored condition or list that depends on a result. */
  undecided?: { by: string; on?: unknown };
  /** The handlers that would run only after a failure. */
  handlers?: string[];
}

export interface WhatIf {
  steps: SupposedStep[];
  outputs: Record<string, unknown>;
  /** The playbook's own handlers, which would run only after a failure. */
  handlers: string[];
  /** A failure that needs no effect to come about. */
  error: RunError | null;
}

/** Walks a playbook as if every effect succeeded, and makes none. */
export async function whatIf(
  workbench: Workbench,
  playbook: LoadedPlaybook,
  inputs: Record<string, unknown>,
): Promise<WhatIf> {
  const clock = new VirtualClock(Date.now());
  const actions = standIns(workbench.actions, async (name) => {
    throw new CatalystError(`"${name}" cannot run in a what-if walk.`, "WhatIf");
  });
  const secrets = Object.fromEntries((playbook.playbook.secrets ?? []).map((name) => [name, `the-secret-${name}`]));
  const host = clock.lend(workbench.createHost({ ...secrets, ...workbench.host.env }));
  const interceptor = new WhatIfInterceptor(actions);
  const templates = withUnknowns(workbench.templates);
  const engine = workbench.createEngine({
    host,
    loader: workbench.loader,
    actions,
    templates,
    interceptors: [onMachine({ canSandbox: true, canSnapshot: true }), interceptor],
  });
  const onEvent: WalkOptions["onEvent"] = ({ wait }) => clock.notice(wait?.until);
  const { runId } = await clock.drive(engine.run(playbook, inputs, { onEvent }));
  const report = await engine.report(runId);

  const locate = sourcesOf(report);
  const paths = new Set(report.steps.map(({ path }) => path));
  const steps = report.steps.map((step): SupposedStep => {
    const { path, action, name } = step;
    const { source } = locate(step);
    const around = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)).filter((outer) =>
      paths.has(outer),
    );
    const undecided = interceptor.undecided.get(path);
    const doubtful =
      undecided?.by === "when" || around.some((outer) => (interceptor.undecided.get(outer)?.by ?? "until") !== "until");
    const runs = step.status === "skipped" ? "no" : doubtful ? "maybe" : "yes";
    const config = readable(step.config ?? source?.config);
    const handlers = [...(source?.blocks ?? []), ...(step.outline?.blocks ?? [])].flatMap(({ traits, label }) =>
      traits?.catches ? label : [],
    );
    return {
      path,
      action,
      name,
      depth: around.length,
      runs,
      config,
      touches: runs === "no" ? undefined : touchOf(action, engine.actions[action], workbench, config),
      undecided,
      handlers: handlers.length > 0 ? handlers : undefined,
    };
  });
  const handlers = report.outline?.blocks.flatMap(({ traits, label }) => (traits?.catches ? label : [])) ?? [];
  return parseJson(
    withoutMarks(stringifyJson({ steps, handlers, outputs: report.outputs, error: report.error })),
  ) as WhatIf;
}

function touchOf(
  name: string,
  action: ActionMetadata | undefined,
  { actions }: Workbench,
  config: unknown,
): string | undefined {
  if (action?.does?.waits === "person") return "waits for a person";
  if (!action || action.flow || !Object.hasOwn(actions, name)) return undefined;
  const fields = isRecord(config) ? config : {};
  const ofKind = (kind: string): unknown[] =>
    Object.entries(action.properties ?? {}).flatMap(([key, own]) =>
      own === kind ? (fields[key.replace(/\.\*$/, "")] ?? []) : [],
    );
  const verb = action.readOnly ? "reads" : "changes";
  if (action.agent) return "asks an AI";
  if (ofKind("code").length > 0) return "runs code";
  const written = action.writesWith === undefined ? undefined : fields[action.writesWith];
  const saves = written == null ? "" : ` and changes ${written}`;
  if (ofKind("url").length > 0) return `calls ${ofKind("url").join(", ")}${saves}`;
  if (name.startsWith("github-")) return `${verb} ${fields.repository ?? "this repository"} on GitHub`;
  if (name.startsWith("git-"))
    return `${verb} the git repository${name === "git-push" || fields.push ? " and its remote" : ""}`;
  return `${verb} ${ofKind("path").join(", ") || `whatever ${name} does`}${action.readOnly ? saves : ""}`;
}
