import type { Host, Interceptor, KnownPlaybook } from "@catalyst/definition";
import { GATE_FILES } from "../notes/notes.js";
import { choosesFiles, GATE_KEYS, isBaseline, remembered } from "../steps/uses.js";
import type { Around } from "./baselines.js";

const load = (): Promise<typeof import("./hooks.js")> => import("./hooks.js");
const hasAgent = remembered((steps) => steps.some(({ traits }) => traits?.agent));
const hasChoosingGate = remembered((steps) => steps.some(({ source }) => choosesFiles(source)));

/** Gives the keys that choose a gate's files their meaning. */
export function gateFilesInterceptor(host: Host): Interceptor {
  return {
    name: GATE_FILES,
    keys: [...GATE_KEYS, "since"],
    appliesTo: (step, playbook) => choosesFiles(step.source) || isBaseline(step, playbook),
    async check(step) {
      const { source, isGate } = step;
      const isConcerned =
        choosesFiles(source) || source.since !== undefined || (isGate && hasAgent(step.playbook.steps));
      return isConcerned ? (await load()).checkGate(host, step) : [];
    },
    async playbook(call, next) {
      await call.tell("canSnapshot", async () => (await load()).canSnapshot(host, call.cwd));
      const family: KnownPlaybook[] = [call, ...(await call.children())];
      const isConcerned = call.inherited !== undefined || family.some(({ steps }) => hasChoosingGate(steps));
      return isConcerned ? (await load()).beginPlaybook(host, family, call, next) : next(call);
    },
    step: async (call, next) =>
      choosesFiles(call.source)
        ? (await load()).aroundGate(host, call, next)
        : (await load()).beginStep(host, call, next),
    effectWithin: (call, next) =>
      next({ ...call, context: { ...call.context, hidden: (call.inherited as Around).hidden } }),
  };
}
