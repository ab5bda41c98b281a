import { join } from "node:path";
import { findAgents } from "@catalyst/actions-ai/internal";
import { isRecord } from "@catalyst/definition/kit";
import type { GitHubSetup } from "@catalyst/project/internal";
import type { Catalyst } from "./catalyst.js";
import { SHIPPED } from "./shipped.js";

/** What the workflow is made from. It takes the agent that the project uses here, and the Catalyst that is running. */
export async function gitHubSetupOf({ root, host, loader, config }: Catalyst): Promise<GitHubSetup> {
  const found = await findAgents({ root, env: host.env, settings: { ...config }, playbook: { name: "" } });
  const named = isRecord(config.ai) && typeof config.ai.use === "string" ? config.ai.use : undefined;
  const agent = named ?? found.find(({ ready }) => ready)?.name.replace("use: ", "");
  // An install from a git URL notes where it came from.
  const action = host.files.readText(join(SHIPPED, "source.txt"))?.trim() || undefined;
  return { host, loader, usual: { agent, action } };
}
