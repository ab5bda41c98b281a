import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Files } from "@catalyst/test-support";
import {
  AGENT_NAMES,
  type AgentName,
  agentProject,
  canIsolate,
  hasAgent,
  versionOf,
} from "@catalyst/test-support/agents";
import type { Script } from "@catalyst/test-support/model";

/** Who is put through the suite: an agent by its `use`, or Claude through the Agent SDK. */
export type Subject = AgentName | "sdk";

export const SUBJECTS: Subject[] = ["sdk", ...AGENT_NAMES];
export const canRun = (subject: Subject) => (subject === "sdk" ? canIsolate() : hasAgent(subject));

export function version(subject: Subject): string {
  if (subject !== "sdk") return versionOf(subject);
  const folder = dirname(createRequire(import.meta.url).resolve("@anthropic-ai/claude-agent-sdk"));
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version;
}

/** A step for the subject. */
export function step(subject: Subject, prompt: string, rest: object = {}) {
  return { ...(subject === "sdk" ? { "claude-prompt": prompt } : { agent: prompt, use: subject }), ...rest };
}

export async function projectFor(
  subject: Subject,
  steps: object[],
  script: Script,
  files: Files = {},
  env: Record<string, string> = {},
) {
  const project = await agentProject(subject === "sdk" ? [] : [subject], script, {
    files: { ".xe/playbooks/p.yaml": JSON.stringify({ name: "p", steps }), ...files },
    env,
  });
  return {
    ...project,
    run: (...args: string[]) => project.catalyst("run", "p", "--run-id", "r", "--json", ...args),
    resume: (...args: string[]) => project.catalyst("resume", "r", "--json", ...args),
    spending: async () => (await project.catalyst("status", "r", "--json")).json.spending,
    /** The command lines of all that runs with the project's HOME. */
    processes: () => readdirSync("/proc").flatMap((pid) => commandIfOf(pid, project.env.HOME)),
  };
}

function commandIfOf(pid: string, home: string): string[] {
  try {
    const ours = /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${home}`);
    return ours ? [readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")] : [];
  } catch {
    return [];
  }
}
