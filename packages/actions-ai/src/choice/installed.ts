import type { Machine } from "@catalyst/definition";
import { claudeProblems, projectHasSdk } from "../claude/sdk.js";
import type { Place } from "../presets/place.js";
import { findProgram, placeOf } from "../presets/place.js";
import type { Preset } from "../presets/preset.js";
import { installAdvice, PRESETS } from "../presets/presets.js";

export function isInstalled({ command: [program] }: Preset, { env }: Place): boolean {
  return findProgram(program, env) !== undefined;
}

/** The agent of a step that names none. One that is signed in comes first. `sdk` is Claude through the Agent SDK. */
export function installedAgent(machine: Machine, place: Place): Preset | "sdk" | undefined {
  const sdkWorks = claudeProblems(machine).length === 0;
  if (sdkWorks && projectHasSdk(machine.root)) return "sdk";
  const found = PRESETS.filter((preset) => isInstalled(preset, place));
  return found.find((preset) => preset.maySignIn(place)) ?? found[0] ?? (sdkWorks ? "sdk" : undefined);
}

export interface AgentFinding {
  name: string;
  ready: boolean;
  message: string;
}

/** For `catalyst doctor`: each agent, with where it is or how to get it. */
export function agentFindings(machine: Machine): AgentFinding[] {
  const place = placeOf(machine);
  return PRESETS.map((preset) => {
    const path = findProgram(preset.command[0], place.env);
    const ready = path !== undefined && preset.maySignIn(place);
    const lack = path
      ? `is at ${path}, with no sign-in. ${preset.signIn}`
      : `is not on the PATH. ${installAdvice(preset)}`;
    return { name: `use: ${preset.name}`, ready, message: `${preset.title} ${ready ? `is at ${path}` : lack}` };
  });
}
