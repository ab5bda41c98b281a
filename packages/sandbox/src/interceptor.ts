import type { Host, Interceptor, KnownPlaybook } from "@catalyst/definition";
import type { Availability } from "./backends/backend.js";
import type { OwnFiles } from "./files/own-files.js";

export interface SandboxOptions {
  /** What Catalyst loads, beyond `.xe/` and the playbooks of a run. It is read-only in every sandbox. */
  ownFiles?(): OwnFiles;
}

const load = (): Promise<typeof import("./hooks.js")> => import("./hooks.js");

/** Gives `sandbox` its meaning. A run that does not use the key loads no more than this file. */
export function sandboxInterceptor(host: Host, options: SandboxOptions = {}): Interceptor {
  return {
    name: "sandbox",
    keys: ["sandbox"],
    appliesTo: ({ source }) => source.sandbox !== undefined,
    check: async ({ source, certain }) => (source.sandbox ? (await load()).check(host, source.sandbox, certain) : []),
    checkPlaybook: async ({ source, certain }) =>
      source.sandbox ? (await load()).check(host, source.sandbox, certain) : [],
    async playbook(call, next) {
      await call.tell("canSandbox", async () => (await findSandbox(host)).available);
      const family = [call, ...(await call.children())];
      const isConcerned = call.inherited !== undefined || family.some(hasSandbox);
      return isConcerned ? (await load()).aroundPlaybook(host, family, call, next) : next(call);
    },
    step: async (call, next) => (await load()).aroundStep(host, call, next),
    effectWithin: async (call, next) => (await load()).aroundEffect({ host, ...options }, call, next),
  };
}

/** Says whether this machine has a sandbox that works, and otherwise how to get one. */
export async function findSandbox(host: Host): Promise<Availability> {
  return (await load()).availabilityOn(host);
}

function hasSandbox({ source, steps }: KnownPlaybook): boolean {
  return Boolean(source.sandbox) || steps.some((step) => step.source.sandbox);
}
