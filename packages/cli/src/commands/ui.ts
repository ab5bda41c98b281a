import { once } from "node:events";
import { isCatalystError, type JournalEvent, type Playbook, type RunStore } from "@catalyst/definition";
import { type PageServices, serve } from "@catalyst/ui/internal";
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
      host,
      createMasker: () => templates.createMasker(),
      secretSourcesOf: (runId) => secretSourcesOf(store, runId),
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

type SecretsEvent = JournalEvent & { playbook?: Playbook; envFiles?: string[] };

/** The journal has each playbook as it was loaded. A run on Temporal has no journal here. */
async function secretSourcesOf(store: RunStore, runId: string): ReturnType<PageServices["secretSourcesOf"]> {
  const stored = await store.read(runId).catch((error: unknown) => {
    if (isCatalystError(error) && error.code === "RunNotFound") return undefined;
    throw error;
  });
  const sources = { variables: [] as string[], envFiles: [] as string[] };
  for (const { playbook, envFiles = [] } of (stored?.events() ?? []) as Iterable<SecretsEvent>) {
    sources.variables.push(...(playbook?.secrets ?? []));
    sources.envFiles.push(...envFiles, ...(playbook?.envFile ?? []));
  }
  return sources;
}
