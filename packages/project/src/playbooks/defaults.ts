import { type ActionRegistry, CatalystError, type LoadedPlaybook, type Playbook } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";

export type Defaults = NonNullable<Playbook["defaults"]>;

/** Puts the project's defaults under a playbook's own. */
export function withProjectDefaults(
  loaded: LoadedPlaybook,
  defaults: Defaults,
  actions: ActionRegistry,
): LoadedPlaybook {
  const playbook = loaded.playbook as Playbook;
  const own = playbook.defaults ?? {};
  if (!Array.isArray(playbook.steps) || !isRecord(own)) return loaded;
  const joined = Object.entries(defaults).map(([name, keys]) => {
    if (!actions[name]) {
      const message = `The defaults in .xe/config.yaml are for "${name}", and there is no such action.`;
      throw new CatalystError(
        message,
        "InvalidConfig",
        didYouMean(name, Object.keys(actions), 'See "catalyst actions".'),
      );
    }
    return [name, own[name] === undefined || isRecord(own[name]) ? joinKeys(keys, own[name] ?? {}) : own[name]];
  });
  return joined.length === 0
    ? loaded
    : { ...loaded, playbook: { ...playbook, defaults: { ...own, ...Object.fromEntries(joined) } } };
}

function joinKeys(project: Record<string, unknown>, own: Record<string, unknown>): Record<string, unknown> {
  const keys = { ...project, ...own };
  for (const key of ["env", "headers"]) {
    if (isRecord(project[key]) && isRecord(own[key])) keys[key] = { ...project[key], ...own[key] };
  }
  return keys;
}
