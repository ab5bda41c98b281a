import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CatalystError, type Host, type ProjectPlaybooks } from "@catalyst/definition";
import { didYouMean, textFromBytes } from "@catalyst/definition/kit";
import type { Finding } from "../doctor.js";
import type { FileEdit } from "../file-edit.js";
import { toolchainOf } from "./toolchain.js";
import { workflowText } from "./workflow.js";

const WORKFLOW = ".github/workflows/catalyst.yml";
/** By agent, the secrets that it can sign in with. The first is the usual one. */
const AGENT_KEYS: Record<string, readonly string[]> = {
  claude: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
  codex: ["OPENAI_API_KEY"],
  gemini: ["GEMINI_API_KEY"],
  opencode: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  qwen: ["OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_MODEL"],
};
const HEADING = /^# "catalyst init --github" writes this file again, unless you have edited it\. \((\w+)\)\n/;

export interface GitHubSetup {
  host: Host;
  loader: ProjectPlaybooks;
  /** By default those that the workflow has already, and else the `usual` ones. */
  agent?: string;
  action?: string;
  usual: { agent?: string; action?: string };
}

/** The edits that set a project up for GitHub Actions, and what is left for its owner to do. */
export async function gitHubFiles(setup: GitHubSetup): Promise<{ edits: Record<string, FileEdit>; advice: string[] }> {
  const { text, agent, action, keys } = await workflowFor(setup);
  const commands = toolchainOf(setup.host.root).setup;
  const edits: Record<string, FileEdit> = {
    [WORKFLOW](present, warn) {
      if (present === undefined || isUnedited(present)) return text;
      warn(`${WORKFLOW} has been edited, so it was left alone. Move it away to get a new one.`);
      return undefined;
    },
    ".xe/config.yaml"(present = "", warn) {
      if (commands.length === 0 || /^\s+setup:|\{\s*setup:/m.test(present)) return undefined;
      const section = `worktrees:\n  # Each run on GitHub works in a new worktree.\n  setup: ${JSON.stringify(commands.join(" && "))}\n`;
      const isOther = present === "" && existsSync(join(setup.host.root, ".xe/config.yml"));
      if (isOther || /^\uFEFF?(worktrees:|\{)/m.test(present))
        return void warn(`Add this to the settings in .xe/:\n${section}`);
      const end = present.includes("\r\n") ? "\r\n" : "\n";
      return present + (/(^|\n)$/.test(present) ? "" : end) + section.replaceAll("\n", end);
    },
  };
  const advice = [
    `Give ${agent} its key: gh secret set ${keys[0]}${agent === "qwen" ? `, and likewise ${keys.slice(1).join(" and ")}` : ""}`,
    ...(action
      ? []
      : [
          "Say where Catalyst's own repository is: gh variable set CATALYST_REPOSITORY --body OWNER/NAME, and CATALYST_REF for its commit.",
        ]),
    'In Settings > Actions > General, tick "Allow GitHub Actions to create and approve pull requests". Better, give it a token of your own with write access to contents, issues and pull requests, so that checks start by themselves: gh secret set CATALYST_TOKEN',
    'Commit and push these files, and check it all with "catalyst doctor --github".',
    'Add the label "catalyst:fix" to an issue.',
  ];
  return { edits, advice };
}

/** Whether the workflow is there and still fits the project, and which secrets it signs in with. */
export async function examineWorkflow(setup: GitHubSetup): Promise<{ finding: Finding; keys: readonly string[] }> {
  const present = presentWorkflow(setup.host);
  const { text, keys } = await workflowFor(setup);
  const [status, message]: [Finding["status"], string] =
    present === undefined
      ? ["problem", 'There is none. Write one with "catalyst init --github".']
      : present === text
        ? ["ok", `${WORKFLOW} fits the project`]
        : isUnedited(present)
          ? [
              "problem",
              'The triggers, workflows or tools of the project have changed. Run "catalyst init --github" again.',
            ]
          : ["optional", `${WORKFLOW} has been edited, so it is not compared with the project.`];
  return { finding: { name: "workflow", status, message }, keys };
}

async function workflowFor(
  setup: GitHubSetup,
): Promise<{ text: string; agent: string; action?: string; keys: readonly string[] }> {
  const { host, loader, usual } = setup;
  const [, earlierAction, earlierAgent] =
    /uses: (\S+)\n +with:\n +agent: "?([a-z]+)/.exec(presentWorkflow(host) ?? "") ?? [];
  const agent = setup.agent ?? earlierAgent ?? usual.agent ?? "claude";
  const action = setup.action ?? (earlierAction?.startsWith("./") === false ? earlierAction : usual.action);
  const keys = Object.hasOwn(AGENT_KEYS, agent) ? AGENT_KEYS[agent] : undefined;
  const names = Object.keys(AGENT_KEYS);
  if (!keys)
    throw new CatalystError(
      `There is no agent "${agent}".`,
      "InvalidOption",
      didYouMean(agent, names, `Use one of ${names.join(", ")}.`),
    );
  if (action !== undefined && !/^[\w.-]+\/[\w.-]+@[\w./-]+$/.test(action))
    throw new CatalystError(
      `"${action}" does not name an action.`,
      "InvalidOption",
      "Write it as owner/repository@ref.",
    );

  const playbooks = await Promise.all(loader.list().map(({ path }) => loader.load(path)));
  const triggers = playbooks.flatMap(({ playbook }) => playbook.triggers ?? []);
  const defaultBranch = await defaultBranchOf(host);
  const body = workflowText({
    triggers,
    checks: workflowNames(host),
    defaultBranch,
    toolchain: toolchainOf(host.root),
    agent,
    keys,
    action,
  });
  return {
    text: `# "catalyst init --github" writes this file again, unless you have edited it. (${hashOf(body)})\n${body}`,
    agent,
    action,
    keys,
  };
}

function presentWorkflow({ files }: Host): string | undefined {
  return files.readText(WORKFLOW)?.replaceAll("\r\n", "\n");
}

function isUnedited(present: string): boolean {
  const text = present.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return HEADING.exec(text)?.[1] === hashOf(text.replace(HEADING, ""));
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

/** The workflows that check pull requests. GitHub calls one without a name by its path. */
function workflowNames({ root }: Host): string[] {
  const folder = ".github/workflows";
  const files = existsSync(join(root, folder)) ? readdirSync(join(root, folder)).sort() : [];
  return files.flatMap((name) => {
    const file = `${folder}/${name}`;
    const text = /\.ya?ml$/.test(name) && file !== WORKFLOW ? textFromBytes(readFileSync(join(root, file))) : "";
    if (!/\b(pull_request|push)\b/.test(text) || text.includes("catalyst trigger")) return [];
    const [, , quoted, plain] = /^name:[ \t]*(?:(["'])(.*)\1|(.*?))[ \t]*(?: #.*)?\r?$/m.exec(text) ?? [];
    return quoted || plain || file;
  });
}

async function defaultBranchOf(host: Host): Promise<string> {
  const ask = async (...args: string[]): Promise<string> => {
    const asked = await host.spawn("git", args).catch(() => undefined);
    return asked?.exitCode === 0 ? String(asked.stdout).trim() : "";
  };
  const remote = await ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD");
  const usual = await ask(
    "for-each-ref",
    "--count=1",
    "--format=%(refname:short)",
    "refs/heads/main",
    "refs/heads/master",
  );
  return remote.replace(/^origin\//, "") || usual || (await ask("branch", "--show-current")) || "main";
}
