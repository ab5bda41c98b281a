import { CatalystError, type Host } from "@catalyst/definition";
import type { Availability, Backend, Found } from "./backend.js";
import { findBubblewrap } from "./bubblewrap.js";

const found = new WeakMap<Host, Promise<Found>>();

export async function availabilityOn(host: Host): Promise<Availability> {
  const { available, message, guidance } = await foundOn(host);
  return { available, message, guidance };
}

export async function backendOn(host: Host): Promise<Backend> {
  const { backend, ...availability } = await foundOn(host);
  if (!backend) throw unavailable(availability);
  return backend;
}

export function unavailable({ message, guidance }: Availability): CatalystError {
  const instead = 'With "sandbox: auto" the step goes on without one.';
  return new CatalystError(`There is no sandbox here. ${message}`, "SandboxUnavailable", `${guidance} ${instead}`);
}

function foundOn(host: Host): Promise<Found> {
  const result = found.get(host) ?? find(host);
  found.set(host, result);
  return result;
}

async function find(host: Host): Promise<Found> {
  if (host.platform === "darwin" || host.env.CATALYST_SANDBOX === "sandbox-runtime")
    return (await import("./sandbox-runtime.js")).findSandboxRuntime(host);
  if (host.platform === "linux") return findBubblewrap(host);
  return {
    available: false,
    message: "Only Linux and macOS have one.",
    guidance: "On Windows, run Catalyst in WSL 2.",
  };
}
