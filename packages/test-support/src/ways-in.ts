import { createCatalyst } from "@catalyst/cli";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { CLI } from "./paths.js";
import type { Project } from "./project.js";
import { until } from "./until.js";

/** A run's result once it has come to rest or, with `refused`, the error that turned the call down. */
export interface Reply {
  runId?: string;
  status?: string;
  outputs?: object;
  error?: { code: string; message: string } | null;
  refused?: boolean;
}

interface Answer {
  decision: string;
  step?: string;
  choices?: string[];
  comment?: string;
}

/** One way in to a project's runs. The page cannot choose a run's id. */
export interface WayIn {
  run(playbook: string, inputs?: Record<string, string>, runId?: string): Promise<Reply>;
  resume(runId: string): Promise<Reply>;
  answer(runId: string, answer: Answer): Promise<Reply>;
  cancel(runId: string): Promise<Reply>;
  status(runId: string): Promise<Reply>;
}

interface Where {
  /** The address of Temporal, given as `--temporal` or its like. */
  temporal?: string;
  queue?: string;
  local?: boolean;
}

const flagsOf = ({ temporal, queue, local }: Where) => [
  ...(temporal ? ["--temporal", temporal] : []),
  ...(queue ? ["--queue", queue] : []),
  ...(local ? ["--local"] : []),
];

const EXIT_CODES = { completed: 0, failed: 1, paused: 3 };

/** The code that the command line would exit with. */
export const exitCodeOf = ({ refused, status }: Reply, command: string) =>
  refused ? 2 : command === "cancel" && status === "cancelled" ? 0 : EXIT_CODES[status];

export async function commandLine(project: Project, where: Where = {}): Promise<WayIn> {
  const call = async (command: string, ...args: string[]) => {
    const flags = flagsOf(command === "run" ? where : { ...where, queue: undefined });
    const { code, json, stderr } = await project.catalyst(command, ...args, "--json", ...flags);
    const reply = { ...json, refused: code === 2 };
    if (command !== "status" && code !== exitCodeOf(reply, command))
      throw new Error(`It exited with ${code}. ${stderr}`);
    return reply;
  };
  return {
    run: (playbook, inputs = {}, runId) =>
      call(
        "run",
        playbook,
        "-q",
        ...Object.entries(inputs).flatMap(([name, value]) => ["-i", `${name}=${value}`]),
        ...(runId ? ["--run-id", runId] : []),
      ),
    resume: (runId) => call("resume", runId),
    answer: (runId, { decision, step, choices = [], comment }) =>
      call(
        decision,
        runId,
        ...(step ? [step] : []),
        ...choices.flatMap((key) => ["--choice", key]),
        ...(comment ? ["--comment", comment] : []),
      ),
    cancel: (runId) => call("cancel", runId),
    status: (runId) => call("status", runId),
  };
}

export async function embedding({ root, env }: Project, { temporal, queue, local }: Where = {}): Promise<WayIn> {
  const catalyst = await createCatalyst({
    root,
    env,
    runOn: temporal ? "temporal" : "configured",
    temporal: local ? false : { address: temporal, queue },
  });
  onTestFinished(() => catalyst.close());
  const refusal = (error) => ({ refused: true, error: error.toJSON?.() ?? error });
  return {
    run: (playbook, inputs, runId) => catalyst.run(playbook, inputs, { runId }).catch(refusal),
    resume: (runId) => catalyst.resume(runId).catch(refusal),
    answer: (runId, answer) => catalyst.answer(runId, answer).catch(refusal),
    cancel: (runId) => catalyst.cancel(runId).catch(refusal),
    status: (runId) => catalyst.status(runId).catch(refusal),
  };
}

/** The official client, with `catalyst mcp` as its server. */
export async function mcpClient({ root, env }: Project, ...flags: string[]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, "mcp", ...flags],
      cwd: root,
      env,
      stderr: "ignore",
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) => {
    const { structuredContent, isError = false } = await client.callTool({ name, arguments: input });
    return { ...JSON.parse(JSON.stringify(structuredContent ?? {})), isError };
  };
  return { client, call };
}

export async function mcp(project: Project, where: Where = {}): Promise<WayIn> {
  const { call } = await mcpClient(project, "--allow-approve", ...flagsOf(where));
  const rested = async (tool: string, input: object) => {
    let reply = await call(tool, { ...input, wait: 20 });
    while (reply.status === "running") reply = await call("status", { runId: reply.runId, wait: 20 });
    return { ...reply, refused: reply.isError };
  };
  return {
    run: (playbook, inputs, runId) => rested("run", { playbook, inputs, runId }),
    resume: (runId) => rested("resume", { runId }),
    answer: (runId, { decision, ...answer }) => rested(decision, { runId, ...answer }),
    cancel: (runId) => rested("cancel", { runId }),
    status: (runId) => rested("status", { runId }),
  };
}

/** `catalyst ui`, and a way to ask its routes as its page does. */
export async function pageServer(project: Project, ...flags: string[]) {
  const server = project.start(["ui", "--json", ...flags]);
  await until(() => server.seen.stdout.endsWith("\n"));
  const url = new URL(JSON.parse(server.seen.stdout).url);
  const ask = async (route: string, query = {}, body?: object) => {
    const address = new URL(`/api/${route}${url.search}&${new URLSearchParams(query)}`, url);
    const response = await fetch(address, body && { method: "POST", body: JSON.stringify(body) });
    return response.ok ? response.json() : { refused: true, error: await response.json() };
  };
  return {
    ...server,
    url,
    get: (route: string, query = {}) => ask(route, query),
    post: (route: string, body: object) => ask(route, {}, body),
  };
}

export async function page(project: Project, where: Where = {}): Promise<WayIn> {
  const { get, post } = await pageServer(project, ...flagsOf(where));
  const status = async (run: string) => {
    const reply = await get("run", { run });
    return reply.run ?? reply;
  };
  const rested = async (route: string, body: object) => {
    let reply = await post(route, body);
    if (reply.refused) return reply;
    const { runId } = reply;
    await until(async () => {
      reply = await status(runId);
      return reply.status !== "running";
    });
    return reply;
  };
  return {
    run: (playbook, inputs) => rested("start", { playbook, inputs }),
    resume: (run) => rested("resume", { run }),
    async answer(run, { step, ...answer }) {
      const { waits } = await status(run);
      // A person presses the button of one wait. Where a case names none of several, the request has none either.
      const wait = step || waits.length > 1 ? waits.find((one) => one.step === step) : waits[0];
      return rested("answer", { run, ...answer, step: wait?.step, asked: wait?.asked });
    },
    cancel: (run) => rested("cancel", { run }),
    status,
  };
}

export const WAYS_IN = { "the command line": commandLine, embedding, MCP: mcp, "the page": page };
