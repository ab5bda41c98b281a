import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type AgentName, agentOf, titleFor, translated } from "./agents/dialects.js";
import { canIsolate, loopbackOnly } from "./agents/network.js";
import { type Files, writeFiles } from "./folder.js";
import { type ModelRequest, modelServer, type Script } from "./model.js";
import { REPOSITORY } from "./paths.js";
import { tempProject } from "./project.js";

export { type AgentName, agentOf, canIsolate, loopbackOnly };

/** Where `.ci/install-agents` puts them, with the Node that they need. */
const INSTALLED = join(REPOSITORY, ".tools", "agents");

const AGENTS: Record<AgentName, { program: string; package: string }> = {
  claude: { program: "claude-agent-acp", package: "@agentclientprotocol/claude-agent-acp" },
  codex: { program: "codex-acp", package: "@agentclientprotocol/codex-acp" },
  gemini: { program: "gemini", package: "@google/gemini-cli" },
  opencode: { program: "opencode", package: "opencode-ai" },
  qwen: { program: "qwen", package: "@qwen-code/qwen-code" },
};
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** Whether a test can run this agent. One that needs it skips otherwise. */
export const hasAgent = (name: AgentName) => existsSync(programOf(name)) && canIsolate();

export function versionOf(name: AgentName): string {
  return JSON.parse(readFileSync(join(INSTALLED, "node_modules", AGENTS[name].package, "package.json"), "utf8"))
    .version;
}

interface Options {
  files?: Files;
  env?: Record<string, string>;
  /** Where a script's relative `file_path` starts, for an agent that works elsewhere than in the project's folder. */
  folderOf?(request: ModelRequest): string;
}

/**
 * A project in which the built command has these real agents on its PATH, a scripted model behind them, and no network
 * but that model. The script calls tools by Claude Code's names, whichever agent is asking.
 */
export async function agentProject(
  agents: AgentName[],
  script: Script,
  { files = {}, env = {}, folderOf }: Options = {},
) {
  const server = await modelServer(script, {
    aside: titleFor,
    translate: (reply, request) => translated(reply, request, folderOf?.(request) ?? project.root),
  });
  const project = tempProject(files, { ...server.env, ...AGENT_ENV, ...env });
  const network = await loopbackOnly();
  await network.admit(server.port);

  const bin = join(project.base, "bin");
  mkdirSync(bin);
  for (const name of agents) symlinkSync(programOf(name), join(bin, AGENTS[name].program));
  project.env.PATH = [bin, join(INSTALLED, "node", "bin"), project.env.PATH].join(delimiter);
  for (const name of agents) writeFiles(project.env.HOME, settingsFor(name, server.url));

  const start: typeof project.start = (args, options = {}) =>
    project.start(args, { ...options, under: [...network.under, ...(options.under ?? [])] });
  return {
    ...project,
    server,
    requests: server.requests,
    start,
    catalyst: (...args: string[]) => start(args).ended,
    /** For running something else in the same network. */
    under: network.under,
    /** Lets the project reach another server of the test's. */
    admit: network.admit,
  };
}

const AGENT_ENV = {
  OPENAI_MODEL: "qwen3-coder-plus",
  GEMINI_MODEL: "gemini-3.8-flash",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  // OpenCode would otherwise wait for npm, to install its plugin package.
  npm_config_offline: "true",
  // Each test has a new temporary folder, where they would compile themselves again.
  NODE_COMPILE_CACHE: join(INSTALLED, "compiled"),
};

function programOf(name: AgentName) {
  return join(INSTALLED, "node_modules", ".bin", AGENTS[name].program);
}

/** Each agent's own settings: the model's address, and no telemetry or updates. */
function settingsFor(name: AgentName, url: string): Files {
  const quiet = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } };
  const opencode = {
    autoupdate: false,
    share: "disabled",
    model: "anthropic/claude-sonnet-4-6",
    provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
  };
  return {
    claude: {},
    codex: {
      ".codex/config.toml": `openai_base_url = "${url}/v1"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n`,
    },
    gemini: { ".gemini/settings.json": JSON.stringify(quiet) },
    opencode: { ".config/opencode/opencode.json": JSON.stringify(opencode) },
    qwen: { ".qwen/settings.json": JSON.stringify(quiet) },
  }[name];
}
