import { CatalystError, type InterceptedStep, type PlaybookAction } from "@catalyst/definition";
import type { EnvVariables } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import { compileValidator } from "../parts/validator.js";

/** What makes an effect's attempts: its action, or without one an interceptor that stands in for it. */
export interface Maker {
  action?: PlaybookAction;
  recovers: boolean;
}

export function standInFor({ interceptors }: Parts, step: InterceptedStep): Maker | undefined {
  for (const interceptor of interceptors) {
    const standIn = interceptor.standsIn?.(step);
    if (standIn) return { recovers: standIn.recovers };
  }
  return undefined;
}

export function makerOf(action: PlaybookAction): Maker {
  return { action, recovers: action.recover !== undefined };
}

/** Loads an effect's action, once the machine is known to have what it needs. `where` words the advice if not. */
export async function loadAction(
  parts: Parts,
  { action: name, traits }: InterceptedStep,
  { env, where = "" }: { env?: EnvVariables; where?: string } = {},
): Promise<Maker> {
  const [missing] = await parts.dependencies.missing(traits?.dependencies, env);
  if (missing) throw new CatalystError(missing, "MissingDependency", `Provide it${where}, then resume the run.`);
  if (traits) await compileValidator(name, traits);
  return makerOf((parts.catalog.loaded(name) ?? (await parts.catalog.load(name))) as PlaybookAction);
}
