import { once } from "node:events";
import { isCatalystError, type RunStore } from "@catalyst/definition";
import { serve } from "@catalyst/ui/internal";
import { printable, stderr, stdout } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { type HostFlags, openProject } from "./open.js";

export async function ui({ json, port, ...flags }: HostFlags & { json?: boolean; port?: number }): Promise<number> {
  const catalyst = await openProject(flags);
  const terminal = new Terminal(catalyst, {});
  const { root, loader: playbooks, actions, workspace, host, templates, store } = catalyst;
  const server = await serve(
    {
      root,
      runs: catalyst,
      playbooks,
      actions,
      workspace,
      env: host.env,
      createMasker: () => templates.createMasker(),
      secretVariablesOf: (runId) => secretVariablesOf(store, runId),
    },
    { port, onWarning: (message) => stderr.line(printable(message)) },
  );
  // One line, since a script must be able to read it while the server lives on.
  if (json) stdout.line(JSON.stringify({ url: server.url }));
  else stdout.line(`Open ${stdout.colors.cyan(server.url)}`);
  stderr.line("Anyone on this machine who has that address can start and approve runs. Stop with Ctrl+C.");
  if (!terminal.signal.aborted) await once(terminal.signal, "abort");
  await server.close();
  return terminal.interrupted ?? 0;
}

/** The journal says how each secret is read. A run on Temporal has no journal here. */
async function secretVariablesOf(store: RunStore, runId: string): Promise<string[]> {
  const stored = await store.read(runId).catch((error: unknown) => {
    if (isCatalystError(error) && error.code === "RunNotFound") return undefined;
    throw error;
  });
  const names: string[] = [];
  for (const event of stored?.events() ?? []) {
    const { type, source } = event as { type: string; source?: { from: string; name: string } };
    if (type === "secret" && source?.from === "env") names.push(source.name);
  }
  return names;
}
