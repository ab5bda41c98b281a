import * as acp from "@agentclientprotocol/sdk";
import { CatalystError } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { Turn } from "../conversation/agent.js";
import type { McpServer } from "../conversation/config.js";
import { valueAt } from "../presets/own-settings.js";
import type { Setup } from "./launch.js";

export const AUTH_REQUIRED = -32000;

/** What the journal keeps of a conversation. */
export interface Session {
  id: string;
  /** Our own name for it, since two agents may give the same id. */
  key: string;
  /** The last total in dollars that the agent reported. */
  usd: number;
  /** The tokens that this total covers, for an agent that says. */
  covered?: number;
  /** How many turns it has had, which tells one point of a conversation from the next. */
  turns?: number;
}

export interface Opened {
  id: string;
  /** Whether another process can go on with it. */
  loads: boolean;
  takesSystem: boolean;
  options: acp.SessionConfigOption[];
}

type Reply = {
  sessionId?: string;
  configOptions?: acp.SessionConfigOption[] | null;
  modes?: acp.SessionModeState | null;
};

const { initialize, session } = acp.methods.agent;

/** Starts the turn's conversation or goes on with it. Gives nothing if it is not to be had. */
export async function openSession(
  agent: acp.ClientContext,
  { state, borrowed, taken }: Pick<Turn<Session>, "state" | "borrowed" | "taken">,
  { servers, system, meta, mode, cwd, lendsFiles }: Setup & { cwd: string; lendsFiles: boolean },
): Promise<Opened | undefined> {
  const { agentCapabilities: can = {} } = await agent.request(initialize, {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: { fs: { readTextFile: lendsFiles, writeTextFile: lendsFiles }, elicitation: { form: {} } },
  });
  const { resume, systemPrompt } = can.sessionCapabilities ?? {};
  // Forking is not yet in the stable protocol, but several agents offer it.
  const forks = borrowed && valueAt(can, "sessionCapabilities", "fork");
  const place = {
    cwd,
    mcpServers: Object.entries(servers).map(serverOf),
    _meta: meta,
    ...(system && systemPrompt && { systemPrompt: { mode: "append", content: [{ type: "text", text: system }] } }),
  };
  const loaders = [...(resume ? [session.resume] : []), ...(can.loadSession ? [session.load] : [])];
  // An agent may offer a method and then not have it, so each is tried in turn.
  const methods = !state ? [session.new] : [...(forks ? ["session/fork"] : []), ...(taken ? [] : loaders)];
  for (const method of methods) {
    let reply: Reply;
    try {
      reply = (await agent.request<Reply | null>(method, { ...place, sessionId: state?.id })) ?? {};
    } catch (error) {
      if (state && error instanceof acp.RequestError && error.code !== AUTH_REQUIRED) continue;
      throw error;
    }
    const id = reply.sessionId ?? state?.id ?? "";
    const options = reply.configOptions ?? [];
    const current = reply.modes?.currentModeId ?? optionOf(options, "mode")?.currentValue;
    if (mode && mode !== current) await agent.request(session.setMode, { sessionId: id, modeId: mode });
    return { id, loads: loaders.length > 0, takesSystem: Boolean(systemPrompt), options };
  }
  return undefined;
}

interface Wanted {
  who: string;
  model?: string;
  effort?: string;
  system?: string;
  /** Its preset has already told it all three as it started, so a session need not offer them. */
  toldAtLaunch: boolean;
}

/** Sets the model and the effort, and gives the model that the session then has. */
export async function configure(agent: acp.ClientContext, opened: Opened, wanted: Wanted): Promise<string | undefined> {
  const { who, toldAtLaunch } = wanted;
  let { options } = opened;
  if (wanted.system && !opened.takesSystem && !toldAtLaunch) throw unsupported(`${who} has nothing for "system".`);
  for (const [key, category] of [
    ["model", "model"],
    ["effort", "thought_level"],
  ] as const) {
    const value = wanted[key];
    const option = optionOf(options, category);
    if (value === undefined || option?.currentValue === value) continue;
    const values = valuesOf(option);
    if (option && values.includes(value)) {
      const reply = await agent.request(session.setConfigOption, { sessionId: opened.id, configId: option.id, value });
      options = reply.configOptions;
    } else if (!toldAtLaunch || (key === "effort" && option)) {
      const error = option
        ? unsupported(
            `${who} has no ${key} "${value}".`,
            didYouMean(value, values, `It has ${values.slice(0, 20).join(", ")}.`),
          )
        : unsupported(`${who} has nothing for "${key}".`);
      throw Object.assign(error, key === "model" && option && { metadata: { unavailable: true } });
    }
  }
  const current = optionOf(options, "model")?.currentValue;
  // Qwen Code wraps a model's name in that of its provider.
  return wanted.model ?? (typeof current === "string" ? current.replace(/^.*\||\(.*\)$/g, "") : undefined);
}

function optionOf(options: acp.SessionConfigOption[], category: string): acp.SessionConfigOption | undefined {
  return options.find((option) => option.category === category);
}

function valuesOf(option: acp.SessionConfigOption | undefined): string[] {
  if (option?.type !== "select") return [];
  return option.options.flatMap((one) => ("options" in one ? one.options : [one])).map(({ value }) => value);
}

function unsupported(message: string, guidance = "Leave it out, or use another agent."): CatalystError {
  return new CatalystError(message, "AIOptionNotSupported", guidance);
}

function serverOf([name, { url, type, command = "", args = [], env = {}, headers = {} }]: [
  string,
  McpServer,
]): acp.McpServer {
  const pairs = (map: Record<string, string>): { name: string; value: string }[] =>
    Object.entries(map).map(([key, value]) => ({ name: key, value }));
  if (url === undefined) return { name, command, args, env: pairs(env) };
  return { type: type === "sse" ? "sse" : "http", name, url, headers: pairs(headers) };
}
