import type { ResumeOptions } from "@catalyst/definition";
import { CatalystError, type PlaybookAction } from "@catalyst/definition";
import { parseJson } from "@catalyst/definition/kit";
import { Stop } from "../control/stop.js";
import { makerOf, standInFor } from "../invoke/action.js";
import { Attempt } from "../invoke/attempt.js";
import type { Invocation } from "../invoke/invocation.js";
import type { SecretSource } from "../journal/events.js";
import { traceOf } from "../journal/references.js";
import type { StepRecord } from "../journal/step-record.js";
import type { EnvVariables } from "../parts/environment.js";
import { hashOf } from "../plan/hash.js";
import { variableFor } from "../remote/protocol.js";
import type { Run } from "../run/run.js";
import { placesOf, secretsBehind } from "../secrets/behind.js";
import { idsWithin, REACH } from "../secrets/learn.js";
import { toData } from "../values/data.js";
import { resolveInput } from "../values/inputs.js";
import { Scope } from "../values/scope.js";

type Given = Pick<ResumeOptions, "inputs" | "askSecret" | "retry">;
type StepSource = Extract<SecretSource, { from: "step" }>;

/** Reads again the secrets that came from outside the run. Throws `SecretMissing`, naming what is not there. */
export async function restoreGivenSecrets(run: Run, options: Given): Promise<void> {
  const { history, parts, codec } = run;
  const sources = [...history.secrets.values()];
  const variables = sources.filter((source) => source.from === "env");
  for (const { name, files } of variables) if (files) run.secrets.fromEnvironment([name], files);
  run.secrets.fromEnvironment(variables.flatMap(({ name, files }) => (files ? [] : name)));

  const takes = sources.flatMap((source) =>
    source.from === "input" ? source.name : source.from === "step" ? [source.path, source.name ?? []].flat() : [],
  );
  const stray = Object.keys(options.inputs ?? {}).find((name) => !takes.includes(name));
  if (stray !== undefined) {
    const guidance = "A run keeps the inputs that it began with. Only secrets are given again.";
    throw new CatalystError(`"${stray}" is not a secret of this run.`, "UnknownInput", guidance);
  }

  const { inputs: declared = [] } =
    codec.display<{ inputs?: Parameters<typeof resolveInput>[0][] }>(history.root.playbook?.playbook) ?? {};
  for (const [id, source] of history.secrets) {
    if (source.from !== "input" || run.secrets.has(id)) continue;
    const { name } = source;
    const variable = variableFor(name);
    const raw = options.inputs?.[name] ?? (await defaultOf(run, name)) ?? (await options.askSecret?.(name));
    if (raw === undefined) {
      throw new CatalystError(
        `The secret input "${name}" is not stored with the run.`,
        "SecretMissing",
        `Give it again: -i ${name}="$${variable}".`,
      );
    }
    const input = declared.find((other) => other.name === name) ?? { name, type: "string" };
    const resolved = resolveInput({ ...input, allowed: undefined }, raw, parts.evaluator.validator);
    if (!("value" in resolved)) throw new CatalystError(resolved.message, resolved.code, resolved.guidance);
    run.secrets.add(id, resolved.value, REACH.declared);
  }
}

/** A secret input that took its default is read again from the playbook's file, since the journal's copy is masked. */
async function defaultOf({ history, parts, codec }: Run, name: string): Promise<unknown> {
  const source = history.secrets.get(`input:${name}`);
  const file = codec.display<string | undefined>(history.root.playbook?.file);
  if (source?.from !== "input" || !source.byDefault || file === undefined) return undefined;
  const loaded = await parts.loader.load(file).catch(() => undefined);
  return loaded?.playbook.inputs?.find((input) => input.name === name)?.default;
}

/** Works out again the secrets that the run made itself, as far as it still holds them. */
export async function restoreMadeSecrets(run: Run, options: Given): Promise<void> {
  const { history, secrets } = run;
  if (![...history.secrets.values()].some(({ from }) => from === "step" || from === "template")) return;
  const held = Array.from(
    history.root.subtree(({ done }) => !done),
    ({ done, result, start, progress, playbook, waits, earlierList, feedback, notes }) => [
      done?.value,
      done?.error,
      [...(done?.writes ?? [])],
      result,
      start,
      progress,
      playbook,
      earlierList,
      feedback,
      [...(notes ?? [])],
      [...(waits ?? [])],
    ],
  );
  const { sources, places } = secretsBehind(history.secrets, held);
  for (const [id, source] of sources) {
    if (secrets.has(id)) continue;
    if (source.from === "step") await restoreStep(run, id, source, placesOf(id, places), options);
    else if (source.from === "template") secrets.deriveAgain(id, source);
  }
}

async function restoreStep(run: Run, id: string, source: StepSource, places: string[], options: Given): Promise<void> {
  const names = [source.path, source.name ?? source.path];
  const label = names[1] as string;
  const repeats = !run.parts.catalog.registry[source.action]?.flow;
  let given = names.map((name) => options.inputs?.[name]).find((value) => value !== undefined);
  const asked = [options.retry ?? []].flat().some((step) => names.includes(step));
  if (given === undefined && repeats && (source.idempotent || asked)) {
    run.secrets.add(id, await rerun(run, source), REACH.step);
    return;
  }
  given ??= await options.askSecret?.(label);
  if (given === undefined) {
    const again = `, or run the step again with --retry ${label}. Mark it \`idempotent: true\` to have that done for you`;
    throw new CatalystError(
      `The value of the secret step "${source.path}" is not stored with the run.`,
      "SecretMissing",
      `Give it with -i ${label}=VALUE${repeats ? again : ""}.`,
    );
  }

  const wanted = [...new Set(places.map((place) => place.replace(/(#[^:]*):.*/, "$1")))];
  const value = readingsOf(given).find((one) => idsWithin(id, { value: one }).some((place) => wanted.includes(place)));
  if (value !== undefined) run.secrets.add(id, { value }, REACH.step);
  else if (wanted.length === 1 && typeof given !== "object") {
    run.codec.texts.add(wanted[0] as string, String(given).trim(), { values: true, within: true });
  } else {
    const message = `What was given for "${label}" does not have the shape of that step's value.`;
    throw new CatalystError(message, "SecretMissing", `Give its whole value as JSON: -i ${label}='{…}'.`);
  }
}

/** What a given value may stand for: the step's value, that value as JSON, or a command's or a reply's text. */
function readingsOf(given: unknown): unknown[] {
  if (typeof given !== "string") return [given];
  let data: unknown;
  try {
    data = parseJson(given);
  } catch {
    // It is plain text.
  }
  return [given, data ?? given, { stdout: given }, { body: given, bodyAsJson: data }];
}

/** Makes a secret step's effect again, for its value alone. Nothing of this attempt goes into the journal. */
async function rerun(run: Run, { path, action, config: stored, cwd, env, interactive }: StepSource): Promise<unknown> {
  const { parts, history, codec } = run;
  const { catalog, host } = parts;
  const config = codec.decode(stored);
  const step = { action, traits: catalog.registry[action], secret: true, idempotent: true };
  const invocation: Invocation = {
    step,
    path,
    cwd: host.files.resolve(codec.decode(cwd)),
    playbook: { name: history.run?.name ?? "", files: () => [] },
    authored: config,
    variables: visibleAt(run, path),
    env: { ...run.secrets.fromFiles, ...codec.decode<EnvVariables | undefined>(env) },
    terminal: interactive ? { lend: run.options.lendTerminal, keepsStdout: true } : undefined,
    trace: traceOf(stored),
    earlier: {},
    log: `again-${host.uniqueId()}`,
    stop: new Stop(),
    idempotencyKey: () => `${history.run?.nonce}-${hashOf([path, [0]])}`,
    remainingBudget: () => ({}),
    record() {},
  };
  const attempt = new Attempt(
    run,
    invocation,
    standInFor(parts, step) ?? makerOf((await catalog.load(action)) as PlaybookAction),
  );
  const result = await attempt.run(undefined, (context) => attempt.call("execute", config, context));
  attempt.close();
  if (result !== "aborted" && !result.error)
    return { value: toData(result.value), writes: Object.fromEntries(attempt.lent.writes) };
  const why = result === "aborted" ? "it was stopped" : (result.error?.code ?? "it failed");
  throw new CatalystError(
    `The secret step "${path}" could not be run again: ${why}.`,
    "SecretMissing",
    "Put right what it needs, and try again.",
  );
}

/** The inputs, and the variables of the finished steps around a path, for a step that reads them by itself. */
function visibleAt({ history, codec, secrets }: Run, path: string): Scope {
  const inputs = codec.decode<Record<string, unknown>>(history.run?.inputs);
  const scope = new Scope(undefined, { inputs, ...inputs });
  for (const source of history.secrets.values())
    if (source.from === "env") scope.merge(Object.entries(secrets.fromEnvironment([source.name], source.files)));
  let around: StepRecord | undefined = history.root;
  for (const key of path.split("/")) {
    for (const { key: other, done, name } of around?.children?.values() ?? []) {
      if (other === key) break;
      scope.merge(codec.decodeWrites(done?.writes));
      if (name !== undefined) scope.set(name, codec.decode(done?.value));
    }
    around = around?.children?.get(key);
  }
  return scope;
}
