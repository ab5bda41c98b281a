import { isDeepStrictEqual } from "node:util";
import { isCatalystError } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import { pathFrom } from "./files.js";
import type { GateResult } from "./gates/check.js";
import type { GuidedStep } from "./playbook.js";
import type { GuideReport, GuideRequest, GuideResult } from "./request.js";
import type { GuidedRun } from "./run/guided-run.js";
import { openRun, Source } from "./run/open.js";
import { complete, giveUp, jump, passes, skip, takeStateEdits, validate } from "./run/steps.js";
import type { GuideServices } from "./services.js";
import { outline, progress, whatNext } from "./show/progress.js";
import { dispatchPrompt, type Reader, stepPrompt } from "./show/prompt.js";
import { overallStatus, type RunState, readySteps, stateOf, stepOf, withStatus } from "./state/state.js";

/** What a command did. */
export interface Done {
  text?: string;
  offered?: GuidedStep[];
  handed?: GuidedStep;
  prompt?: string;
  gates?: GateResult[];
}

const DEFAULT_PARALLEL = 4;

/** Carries out one command on a guided run. A refusal is thrown, and a gate that fails is a result. */
export async function runCommand(request: GuideRequest, services: GuideServices): Promise<GuideResult> {
  if (request.command !== "dry-run")
    return inGuidedRun(request, services, (run, reader) => act(run, request, reader, services));
  const source = new Source(request.playbook, services);
  const playbook = await source.parse();
  const steps = Object.fromEntries(playbook.steps.map(({ id }) => [id, "pending" as const]));
  return {
    report: { runId: null, status: "valid", steps, ready: [], step: null, prompt: null, runDir: null },
    text: outline(playbook, { ...playbook.variables, ...request.variables }),
    refused: false,
    notices: [],
    warnings: source.warnings,
  };
}

/** Waits its turn, brings the run up to date, does `work`, and saves whatever came of it. */
export function inGuidedRun(
  request: GuideRequest,
  services: GuideServices,
  work: (run: GuidedRun, reader: Reader) => Promise<Done>,
): Promise<GuideResult> {
  const source = new Source(request.playbook, services);
  return services.inTurn(async () => {
    const run = await openRun(source, request, services);
    const directory = pathFrom(services.cwd, run.directory);
    const command = `catalyst guide ${shellWord(pathFrom(services.cwd, source.path))} --run-dir ${shellWord(directory)}`;
    const reader = { directory, command };
    const { notices } = run;
    // A look at the run must not skip a step before the variables that it turns on are given.
    const skips = !["status", "validate"].includes(request.command);
    let done: Done;
    try {
      const { revision } = run;
      await run.catchUp();
      const changed = Object.entries(request.variables ?? {}).filter(
        ([name, value]) => !isDeepStrictEqual(run.state.variables[name], value),
      );
      if (changed.length > 0) run.note("variables_set", { variables: Object.fromEntries(changed) });
      notices.push(...(await takeStateEdits(run, revision, services.root)));
      await run.settle({ skip: skips });
      done = await work(run, reader);
      await run.settle({ skip: skips });
    } catch (error) {
      // A refusal leaves the run as it was, and says so.
      if (isCatalystError(error)) error.metadata = { ...error.metadata, report: reportOf(run.state, reader, {}) };
      throw error;
    } finally {
      await run.save();
    }
    const { state } = run;
    const { text, prompt, gates } = done;
    return {
      report: reportOf(state, reader, done),
      text: [text, prompt ?? whatNext(state, reader)].filter(Boolean).join("\n\n"),
      refused: gates !== undefined && !passes(gates),
      notices,
      warnings: source.warnings,
    };
  });
}

function reportOf(
  state: RunState,
  { directory }: Reader,
  { offered = readySteps(state), handed, prompt, gates }: Done,
): GuideReport {
  return {
    runId: state.runId,
    status: overallStatus(state),
    steps: Object.fromEntries(state.playbook.steps.map(({ id }) => [id, stateOf(state, id).status])),
    ready: offered.map(({ id }) => id),
    step: handed?.id ?? null,
    prompt: prompt ?? null,
    runDir: directory,
    gates,
  };
}

async function act(run: GuidedRun, request: GuideRequest, reader: Reader, { root }: GuideServices): Promise<Done> {
  const { command, note } = request;
  const hand = (step: GuidedStep): Done => ({ handed: step, prompt: stepPrompt(run.state, step, reader) });
  if (command === "status") return { text: progress(run.state, reader) };
  if (command === "ready") return offer(run, request, reader);
  if (command === "next" || command === "resume") {
    const running = command === "resume" ? withStatus(run.state, "running") : [];
    const current = running.find(({ id }) => id === run.state.current) ?? running[0];
    const step = current ?? readySteps(run.state)[0];
    if (step && !current) run.note("step_started", { step_id: step.id });
    return step ? hand(step) : {};
  }

  const step = stepOf(run.state, request.step ?? "");
  if (command === "step") {
    await jump(run, step, note);
    return hand(step);
  }
  if (command === "validate" || command === "complete") {
    const gates = await (command === "validate" ? validate(run, step, root) : complete(run, step, root, request));
    const { describeGates } = await import("./gates/check.js");
    const verdicts =
      command === "validate"
        ? ["passes its gates", "does not pass its gates"]
        : ["is completed", "is still running: its gates do not pass"];
    return { gates, text: `${describeGates(gates)}\nThe step "${step.id}" ${verdicts[passes(gates) ? 0 : 1]}.`.trim() };
  }
  if (command === "skip") skip(run, step, request);
  else giveUp(run, step, command === "fail" ? "failed" : "blocked", note);
  return { text: `The step "${step.id}" is ${stateOf(run.state, step.id).status}.` };
}

function offer(run: GuidedRun, { claim = false, maxParallel = DEFAULT_PARALLEL }: GuideRequest, reader: Reader): Done {
  const offered = readySteps(run.state).slice(0, maxParallel);
  const ids = offered.map(({ id }) => id);
  // Agents that wait for work ask again and again.
  if (ids.length === 0) return { offered };
  run.note("ready_computed", { ready: ids, max_parallel: maxParallel });
  for (const id of claim ? ids : []) run.note("step_started", { step_id: id });
  return {
    offered,
    handed: claim ? offered[0] : undefined,
    text: [claim ? "Claimed steps:" : "READY steps:", ...ids.map((id) => `  - ${id}`)].join("\n"),
    prompt: dispatchPrompt(run.state, offered, reader, claim),
  };
}
