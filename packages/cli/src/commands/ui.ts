import { once } from "node:events";
import { RunIndex } from "@catalyst/serve";
import { serve } from "@catalyst/ui/internal";
import { pageServicesOf } from "../compose/page.js";
import { printable, stderr, stdout } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { type HostFlags, openProject } from "./open.js";

export async function ui({ json, port, ...flags }: HostFlags & { json?: boolean; port?: number }): Promise<number> {
  const catalyst = await openProject(flags);
  const terminal = new Terminal(catalyst, {});
  const index = new RunIndex(catalyst);
  const server = await serve(pageServicesOf(catalyst), index, {
    port,
    onWarning: (message) => stderr.line(printable(message)),
  });
  // One line, since a script must be able to read it while the server lives on.
  if (json) stdout.line(JSON.stringify({ url: server.url }));
  else stdout.line(`Open ${stdout.colors.cyan(server.url)}`);
  stderr.line("Anyone on this machine who has that address can start and approve runs. Stop with Ctrl+C.");
  if (!terminal.signal.aborted) await once(terminal.signal, "abort");
  await server.close();
  index.close();
  return terminal.interrupted ?? 0;
}
