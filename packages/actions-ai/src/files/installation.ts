import { mkdirSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { ProgramNeeds } from "@catalyst/definition";
import which from "which";
import type { Place } from "../presets/place.js";
import { AGENT_SETTINGS } from "./fence.js";

type Env = Readonly<Record<string, string | undefined>>;

export function findProgram(program: string, { PATH, Path, PATHEXT }: Env): string | undefined {
  return which.sync(program, { path: PATH ?? Path ?? "", pathExt: PATHEXT, nothrow: true }) ?? undefined;
}

interface Installation {
  program: string;
  place: Place;
  /** A folder of ours that the agent reads. */
  folder?: string;
  /** Those of its MCP servers. */
  addresses: string[];
}

/** Adds what every agent needs of a sandbox to what this one does, and makes the folders that it is to write in. */
export function withInstallation(
  needs: ProgramNeeds,
  { program, place, folder, addresses }: Installation,
): ProgramNeeds {
  for (const path of needs.write ?? []) mkdirSync(path, { recursive: true, mode: 0o700 });
  const [own, node] = [program, "node"].map((name) => findProgram(name, place.env));
  // Node may need the libraries that are installed beside it.
  const installed = [
    own && [own, packagesAround(realpathSync(own))],
    node && [dirname(node), resolve(realpathSync(node), "../../lib")],
  ].flatMap((paths) => paths || []);
  return {
    ...needs,
    network: [...(needs.network ?? []), ...addresses],
    read: [...(needs.read ?? []), ...installed, ...(folder ? [folder] : [])],
    readOnly: [...(needs.readOnly ?? []), ...AGENT_SETTINGS.map((name) => resolve(place.cwd, name))],
  };
}

/** The outermost `node_modules` that holds a program, where its dependencies are too. Any other stands alone. */
function packagesAround(program: string): string {
  const at = program.indexOf(`${sep}node_modules${sep}`);
  return at < 0 ? program : join(program.slice(0, at + 1), "node_modules");
}
