import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ActionContext, ProgramNeeds } from "@catalyst/definition";
import type { Question } from "../conversation/agent.js";
import type { McpServer } from "../conversation/config.js";
import type { Job } from "../conversation/job.js";
import { Fence } from "../files/fence.js";
import { withCommonNeeds } from "../files/needs.js";
import { findProgram, placeOf } from "../presets/place.js";
import type { Launch, Preset } from "../presets/preset.js";

/** The name of the MCP server through which Catalyst lends its tools. */
export const LENDER = "workflow";

export interface AcpChoice {
  via: "acp";
  command: string[];
  preset?: Preset;
  /** The step or the settings give the command, so the agent is set up as its user has it. */
  given: boolean;
}

/** All that is set up for one turn of an agent. */
export interface Setup extends Pick<Launch, "env" | "meta" | "mode"> {
  command: string[];
  needs?: ProgramNeeds;
  tools: string[];
  servers: Record<string, McpServer>;
  system?: string;
  isolated: boolean;
  fence: Fence;
  release(): Promise<void>;
}

interface TurnParts {
  attachments?: string;
  ask(questions: Question[]): Promise<void>;
}

export async function setUp(
  choice: AcpChoice,
  job: Job,
  context: ActionContext,
  { attachments, ask }: TurnParts,
): Promise<Setup> {
  const { preset, given } = choice;
  const place = placeOf(context, job.env);
  const folder = attachments ?? (preset && (await mkdtemp(join(tmpdir(), "catalyst-agent-"))));
  const fence = new Fence(context, {
    denied: job.playbook,
    readable: folder,
    settings: preset?.readsDotEnv ? [".env"] : [],
  });
  const borrowable = preset?.borrows(place) ?? [];
  const tools = toolsOf(choice, job, borrowable);
  const borrowed = tools.filter((tool) => borrowable.includes(tool));
  const servers = { ...job.mcpServers };
  const system =
    context.secrets.mask([!preset?.lacks?.includes("system") && job.role, job.system].filter(Boolean).join("\n\n")) ||
    undefined;
  let stopLending = (): void => {};
  const release = async (): Promise<void> => {
    stopLending();
    if (folder && folder !== attachments) await rm(folder, { recursive: true, force: true });
  };

  try {
    if (borrowed.length > 0) {
      const [{ ownTools }, { serveTools }] = await Promise.all([
        import("../tools/tools.js"),
        import("../tools/server.js"),
      ]);
      const { url, headers, close } = await serveTools(ownTools(borrowed, { context, fence, ask }));
      servers[LENDER] = { url, headers };
      stopLending = close;
    }
    const launch: Partial<Launch> =
      (await preset?.launch({
        ...place,
        tools: tools.filter((tool) => !borrowed.includes(tool)),
        servers: Object.keys(servers),
        model: job.model,
        effort: job.effort,
        system,
        isolated: !given,
        sandboxed: context.sandbox !== undefined,
        denied: fence.denied,
        folder: folder ?? "",
      })) ?? {};
    for (const [name, text] of Object.entries(launch.files ?? {})) await writeFile(join(folder ?? "", name), text);
    // A proxy cannot reach this machine's loopback.
    const exempt = place.env.no_proxy ?? place.env.NO_PROXY;
    const direct = exempt === "*" ? exempt : [exempt, "127.0.0.1"].filter(Boolean).join(",");
    const env = {
      ...job.env,
      ...launch.env,
      ...(borrowed.length > 0 && !context.sandbox && { no_proxy: direct, NO_PROXY: direct }),
    };
    const needs = context.sandbox && withCommonNeeds(launch.needs ?? {}, { cwd: context.cwd, folder, servers });
    const [program = "", ...args] = choice.command;
    // A sandbox opens the installation of a program that a command names in full.
    const start = launch.wrapper ? [...launch.wrapper, findProgram(program, place.env) ?? program] : [program];
    const command = [...start, ...args, ...(launch.args ?? [])];
    return {
      command,
      env,
      needs,
      meta: launch.meta,
      mode: launch.mode,
      tools,
      servers,
      system,
      isolated: !given,
      fence,
      release,
    };
  } catch (error) {
    await release();
    throw error;
  }
}

/** An agent that is given by its command may ask in its own way whatever the step lists, and is lent no way to. */
function toolsOf({ given }: AcpChoice, { tools, toolsByDefault, mcpServers }: Job, borrowable: string[]): string[] {
  if (!given) return tools;
  const listed = toolsByDefault
    ? [...tools.filter((tool) => tool !== "AskUserQuestion"), ...(mcpServers ? ["Other"] : [])]
    : tools;
  return borrowable.includes("AskUserQuestion") ? listed : [...new Set([...listed, "AskUserQuestion"])];
}
