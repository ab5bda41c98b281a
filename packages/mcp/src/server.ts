import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { Background } from "./background.js";
import { addRunTools } from "./run-tools.js";
import type { McpOptions, McpServices } from "./services.js";
import { addStepTools } from "./step-tools.js";
import { toolsOf } from "./tool.js";
import { StdioTransport } from "./transport.js";

/** Serves on stdin and stdout. Resolves once the client has gone, and the runs that it began have stopped. */
export async function serve(
  services: McpServices,
  { version, allowApprove = false, strictHints, signal }: McpOptions,
): Promise<void> {
  const instructions = `Catalyst holds the order and the gates of a playbook. For a guided playbook, call "next", do what its prompt says, call "complete", and repeat until the status is "completed".${
    allowApprove ? "" : ' A checkpoint is for a person: ask the user to run "catalyst approve".'
  }`;
  const server = new McpServer({ name: "catalyst", version }, { instructions });
  const background = new Background(services.engine);
  const calls = new Set<Promise<unknown>>();
  const add = toolsOf(server, calls);
  addRunTools(add, services, background, { allowApprove, strictHints });
  addStepTools(add, services, background);

  const gone = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    signal?.addEventListener("abort", resolve);
  });
  await server.connect(new StdioTransport());
  await gone;
  // A client may close its end right after its last request, and still read the reply.
  const tick = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));
  await tick();
  if (!signal?.aborted) await Promise.allSettled(calls);
  await background.stop();
  await tick();
  await server.close();
}
