import { once } from "node:events";
import { type ServerOptions, startServer } from "@catalyst/serve";
import { openForServing } from "../compose/serve.js";
import { printable, stderr, stdout } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { type HostFlags, openProject } from "./open.js";

export async function serve(flags: HostFlags & ServerOptions & { json?: boolean }): Promise<number> {
  const log = (message: string): void => stderr.line(`${new Date().toISOString()} ${printable(message)}`);
  const { catalyst, services } = await openForServing((options) => openProject(flags, options), log);
  const terminal = new Terminal(catalyst, {});
  const server = await startServer(services, flags);
  // One line, since a script must be able to read it while the server lives on.
  if (flags.json) stdout.line(JSON.stringify({ url: server.url }));
  else stdout.line(`Serving ${printable(catalyst.root)} at ${stdout.colors.cyan(server.url)}`);
  stderr.line('People sign in with a token from "catalyst token create --person LOGIN". Stop with Ctrl+C.');
  if (!terminal.signal.aborted) await once(terminal.signal, "abort");
  await server.close();
  await catalyst.close();
  return terminal.interrupted ?? 0;
}
