import type { Machine } from "@catalyst/definition";
import type { AcpChoice } from "../acp/launch.js";
import { claudeProblems } from "../claude/sdk.js";
import type { Job } from "../conversation/job.js";
import { chooseProvider, configuredModel, defaultProvider, type Provider } from "../model/provider.js";
import { claude } from "../presets/claude.js";
import { placeOf } from "../presets/place.js";
import { PRESETS, presetOfCommand } from "../presets/presets.js";
import { MODELS } from "../pricing/models.js";
import type { Fallback } from "../settings.js";
import { settingsOf } from "../settings.js";
import { installedAgent, isInstalled } from "./installed.js";

/** Whom a step names for its job. */
export type Named =
  { via: "sdk" } | { via: "provider"; provider?: string } | { via: "agent"; use?: string; command?: string | string[] };

/** Who does a job, and the job with a model of theirs. */
export type Choice = ({ via: "sdk" } | { via: "provider"; provider: Provider } | AcpChoice | { via: "nobody" }) & {
  job: Job;
  /** The size that the job asks for, where no model stands for it. */
  unmapped?: string;
};

/** The step's own choice, and then each fallback. */
export function choicesFor(named: Named, job: Job, machine: Machine): [Choice, ...Choice[]] {
  const fallbacks = job.fallback ?? settingsOf(machine).fallback ?? [];
  return [choose(named, job, machine), ...fallbacks.map((fallback) => chooseFallback(fallback, named, job, machine))];
}

function chooseFallback({ use, provider, model, effort }: Fallback, named: Named, job: Job, machine: Machine): Choice {
  if (!use && !provider) return choose(named, { ...job, model, effort: effort ?? job.effort }, machine);
  // A size means something to everyone, and a model's name or an effort does not.
  const own = { ...job, model: model ?? (isSize(job.model) ? job.model : undefined), effort };
  return choose(use ? { via: "agent", use } : { via: "provider", provider }, own, machine);
}

function choose(named: Named, job: Job, machine: Machine): Choice {
  if (named.via === "sdk") return viaSdk(job, machine);
  if (named.via === "agent") return viaAgent(named, job, machine);
  const {
    name,
    viaAgent: needsSdk,
    model: standard,
  } = chooseProvider({ provider: named.provider }, job.tools, machine);
  if (needsSdk) return viaSdk(job, machine);
  const wanted = job.model ?? standard;
  const hosted = Object.hasOwn(MODELS, name) ? MODELS[name as keyof typeof MODELS] : undefined;
  // A server of the user's own may well have a model that is called "small".
  const model =
    (isSize(wanted) &&
      sized(wanted, name, { standard: hosted, isDefault: name === defaultProvider(machine) }, machine)) ||
    wanted;
  return { via: "provider", provider: chooseProvider({ provider: name, model }, job.tools, machine), job };
}

function viaSdk(job: Job, machine: Machine): Choice {
  const wanted = job.model ?? configuredModel("claude", machine);
  const isDefault = (settingsOf(machine).use ?? defaultProvider(machine)) === "claude";
  const model = isSize(wanted) ? sized(wanted, "claude", { standard: claude.models, isDefault }, machine) : wanted;
  return { via: "sdk", job: { ...job, model } };
}

function viaAgent(named: Named & { via: "agent" }, job: Job, machine: Machine): Choice {
  const settings = settingsOf(machine);
  const place = placeOf(machine, job.env);
  const use = named.use ?? (named.command === undefined ? settings.use : undefined);
  const line = named.command ?? (use === undefined ? settings.agent : undefined);
  const command = line === undefined ? undefined : wordsOf(line);
  if (command?.length === 0) return { via: "nobody", job };
  const found =
    PRESETS.find(({ name }) => name === use) ?? (command ? presetOfCommand(command) : installedAgent(machine, place));
  const informed = { ...job, instructions: job.instructions ?? settings.instructions ?? !command };
  // The Agent SDK holds the same Claude Code as the adapter.
  const sdkStandsIn =
    !command && found === claude && !isInstalled(claude, place) && claudeProblems(machine).length === 0;
  if (found === "sdk" || sdkStandsIn) return viaSdk(informed, machine);
  if (!command && !found) return { via: "nobody", job };

  const isDefault = (settings.use ?? use) === use;
  const model = isSize(job.model)
    ? sized(job.model, found?.name ?? "agent", { standard: found?.models, isDefault }, machine)
    : job.model;
  return {
    via: "acp",
    command: command ?? found?.command ?? [],
    preset: found,
    given: command !== undefined,
    job: { ...informed, model },
    unmapped: model === undefined ? job.model : undefined,
  };
}

function isSize(model: string | undefined): model is "small" | "large" {
  return model === "small" || model === "large";
}

/** A name on its own in `ai.models` belongs to the project's default agent or provider. */
function sized(
  size: "small" | "large",
  name: string,
  { standard, isDefault }: { standard?: Record<"small" | "large", string>; isDefault: boolean },
  machine: Machine,
): string | undefined {
  const own = settingsOf(machine).models?.[size];
  return (typeof own === "string" ? (isDefault ? own : undefined) : own?.[name]) ?? standard?.[size];
}

/** A line is split at spaces, outside quotes. */
function wordsOf(command: string | string[]): string[] {
  if (Array.isArray(command)) return command;
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
