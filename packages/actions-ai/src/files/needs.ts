import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import type { ProgramNeeds } from "@catalyst/definition";
import { AGENT_SETTINGS } from "./fence.js";

interface Surroundings {
  cwd: string;
  /** A folder of ours that the agent reads. */
  folder?: string;
  /** Its MCP servers. */
  servers?: Record<string, { url?: string }>;
}

/** Adds what every agent needs of a sandbox to what this one does, and makes the folders that it is to write in. */
export function withCommonNeeds(needs: ProgramNeeds, { cwd, folder, servers = {} }: Surroundings): ProgramNeeds {
  for (const path of needs.write ?? []) if (/[\\/]$/.test(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  return {
    ...needs,
    write: needs.write?.map((path) => resolve(path)),
    network: [...(needs.network ?? []), ...Object.values(servers).flatMap(({ url }) => url ?? [])],
    read: [...(needs.read ?? []), ...(folder ? [folder] : [])],
    readOnly: [...(needs.readOnly ?? []), ...AGENT_SETTINGS.map((name) => resolve(cwd, name))],
  };
}
