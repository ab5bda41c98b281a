import { createHash } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CatalystError, type Diagnostic } from "@catalyst/definition";
import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import { pathFrom, readText, statOf } from "../files.js";
import { gatesOf } from "../gates/list.js";
import type { GuidedPlaybook, GuidedStep } from "../playbook.js";
import type { GuideRequest } from "../request.js";
import type { GuideServices } from "../services.js";
import { isFinished, pendingStep, type RunState, stateOf } from "../state/state.js";
import { readStateFile, STATE_FILE, type StateFile } from "../state/state-file.js";
import { knownRuns, type Link, namedDirectory, newDirectory, readLinks, runsOfSession, sessionOf } from "./find.js";
import { GuidedRun } from "./guided-run.js";

/** A playbook's file, which is parsed only if the run does not know its text yet. */
export class Source {
  readonly path: string;
  readonly file: string;
  readonly digest: string;
  warnings: Diagnostic[] = [];
  readonly #text: string;

  constructor(
    reference: string,
    private readonly services: GuideServices,
  ) {
    const { cwd, root } = services;
    const shelved = ["", ".yml", ".yaml", ".md"].map((ending) =>
      join(root, ".claude", "playbooks", reference + ending),
    );
    const path = [resolve(cwd, reference), ...shelved].find((candidate) => statOf(candidate)?.isFile());
    if (path === undefined)
      throw new CatalystError(
        `There is no file "${reference}".`,
        "PlaybookNotFound",
        "Give its path, or put it in .claude/playbooks/.",
      );
    this.path = path;
    this.file = pathFrom(root, path);
    this.#text = readText(path) ?? "";
    this.digest = createHash("sha256").update(this.#text).digest("hex");
  }

  async parse(): Promise<GuidedPlaybook> {
    const { parseGuided } = await import("../parse/parse.js");
    const { playbook, warnings } = await parseGuided(this.#text, this.file, this.services.readData);
    this.warnings = warnings;
    // As the journal will give it back.
    return parseJson(stringifyJson(playbook)) as GuidedPlaybook;
  }
}

/** Finds the run that a request is about, or begins it. */
export async function openRun(source: Source, request: GuideRequest, services: GuideServices): Promise<GuidedRun> {
  const { root } = services;
  const directory = directoryFor(source, request, services);
  const inUse = [STATE_FILE, "playbook_parsed.json", "RunSpec.md", "evidence"].some((name) =>
    existsSync(join(directory, name)),
  );
  const links = readLinks(services, directory);
  const kept = links.find((link) => link.kept);
  const run = await newestRun(services, directory, links);
  // In a repository it may be git that removed the folder. Elsewhere, that is how a user gives a run up.
  const outlivesFolder = kept !== undefined && !run?.state.completedAt;
  if (run && (inUse || outlivesFolder) && !request.reset) {
    if (!inUse)
      run.notices.push(
        `The files of this run were removed from ${run.state.directory}. It goes on; --reset starts it over.`,
      );
    if (run.state.digest !== source.digest) await takeEdits(run, source, request);
    return run;
  }

  const playbook = await source.parse();
  const earlier = request.reset ? undefined : readStateFile(directory);
  if (kept?.completed && earlier?.journal === kept.journal && !earlier.completed) {
    const message = `The run in ${kept.directory} has completed. Its ${STATE_FILE} is from before that, such as git brings back.`;
    throw new CatalystError(message, "RunEnded", "Start over with --reset.");
  }
  if (
    earlier?.name !== undefined &&
    earlier.name !== playbook.name &&
    !playbook.steps.some(({ id }) => earlier.steps.has(id))
  )
    throw otherPlaybook(directory, earlier.file ?? earlier.name);
  if (!earlier && ["complete", "fail", "block"].includes(request.command))
    throw new CatalystError(
      `No run of ${source.file} has begun, so no step is running.`,
      "StepNotRunning",
      "Begin with --next or --ready.",
    );
  if (!earlier) backUp(directory);
  const runId = request.runId ?? earlier?.runId ?? basename(directory);
  const begun = await GuidedRun.begin(
    services,
    firstState(source, playbook, runId, pathFrom(root, directory), earlier),
  );
  await run?.cancel();
  const other =
    sessionOf(services.env) &&
    knownRuns(services, source.path).find((one) => !one.completed && one.directory !== directory);
  if (other)
    begun.notices.push(
      `This is a new run. To go on with an unfinished one, add --run-dir ${pathFrom(root, other.directory)}`,
    );
  return begun;
}

/** A run goes on in a new journal after a failure or an edit, and git can bring back a link to the old one. */
async function newestRun(services: GuideServices, directory: string, links: Link[]): Promise<GuidedRun | undefined> {
  let newest: GuidedRun | undefined;
  for (const journal of new Set(links.map((link) => link.journal))) {
    const run = await GuidedRun.open(services, journal);
    if (run?.state.directory !== pathFrom(services.root, directory)) continue;
    if (!newest || run.journalBegan > newest.journalBegan) newest = run;
  }
  return newest;
}

function directoryFor({ path }: Source, { runDir, runId, command }: GuideRequest, services: GuideServices): string {
  const { cwd, env } = services;
  if (runDir !== undefined) {
    if (statOf(resolve(cwd, runDir))?.isFile())
      throw new CatalystError(`The run directory "${runDir}" is a file.`, "InvalidUsage", "Give a folder.");
    return resolve(cwd, runDir);
  }
  const name = env.CLAUDE_SESSION_ID || runId;
  if (name) return namedDirectory(services, name);
  const all = knownRuns(services, path);
  const runs = runsOfSession(all, sessionOf(env));
  const handsOut = ["next", "ready", "step", "auto"].includes(command);
  const unfinished = runs.find(({ completed }) => !completed);
  const latest = handsOut ? undefined : (runs[0] ?? (command === "status" ? all[0] : undefined));
  return (unfinished ?? latest)?.directory ?? newDirectory(services);
}

function firstState(
  { file, digest }: Source,
  playbook: GuidedPlaybook,
  runId: string,
  directory: string,
  earlier?: StateFile,
): RunState {
  const now = new Date().toISOString();
  const { current = null, errors = [], variables } = earlier?.rest ?? {};
  return {
    runId,
    file,
    directory,
    playbook,
    digest,
    errors,
    variables: { ...playbook.variables, ...variables },
    steps: Object.fromEntries(playbook.steps.map(({ id }) => [id, earlier?.steps.get(id) ?? pendingStep()])),
    current: playbook.steps.some(({ id }) => id === current) ? current : null,
    startedAt: earlier?.startedAt ?? now,
    updatedAt: now,
    completedAt: null,
  };
}

function backUp(directory: string): void {
  const stamp = new Date().toISOString().replace(/[-:.]/g, "");
  if (existsSync(join(directory, STATE_FILE)))
    renameSync(join(directory, STATE_FILE), join(directory, `playbook_state.backup.${stamp}.json`));
}

/** Takes an edited playbook, unless the edit would let an unfinished step off. */
async function takeEdits(run: GuidedRun, source: Source, { keep }: GuideRequest): Promise<void> {
  const playbook = await source.parse();
  await run.catchUp();
  const { state } = run;
  const old = state.playbook;
  if (source.file !== state.file && playbook.name !== old.name) throw otherPlaybook(state.directory, state.file);
  const eased = (step: GuidedStep): boolean => {
    const now = playbook.steps.find(({ id }) => id === step.id);
    if (!now || now.condition !== step.condition) return true;
    const gates = gatesOf(now, playbook);
    return gatesOf(step, old).some((gate) => !gates.some((other) => isDeepStrictEqual(gate, other)));
  };
  const changed = old.steps.filter((step) => !isFinished(state, step.id) && eased(step)).map(({ id }) => id);
  if (changed.length > 0 && !keep) {
    throw new CatalystError(
      `${source.file} was edited during the run: ${changed.join(", ")} lost a gate, has another condition, or is gone.`,
      "PlaybookEdited",
      "If the playbook's author wants that, add --keep. Otherwise undo the edit.",
    );
  }
  const variables = { ...playbook.variables, ...state.variables };
  const update = { playbook, variables, digest: source.digest, file: source.file };
  const orderOf = ({ steps }: GuidedPlaybook): unknown => steps.map(({ id, depends_on }) => [id, depends_on]);
  if (isDeepStrictEqual(orderOf(old), orderOf(playbook)))
    return run.note("playbook_loaded", { playbook: playbook.name, file: source.file }, update);
  const known = new Set(old.steps.map(({ id }) => id));
  const steps = Object.fromEntries(
    playbook.steps.map(({ id }) => [id, known.has(id) ? stateOf(state, id) : pendingStep()]),
  );
  const current = playbook.steps.some(({ id }) => id === state.current) ? state.current : null;
  await run.restart({ ...state, ...update, steps, current, completedAt: null });
}

function otherPlaybook(directory: string, playbook: string): CatalystError {
  return new CatalystError(
    `${directory} holds a run of ${playbook}.`,
    "OtherPlaybook",
    "Give another --run-dir, or replace that run with --reset.",
  );
}
