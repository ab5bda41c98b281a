import { once } from "node:events";
import { serve } from "@catalyst/ui/internal";
import { createCatalyst } from "../catalyst.js";
import { stderr, stdout } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { backendOf } from "../wiring/ui-backend.js";

export async function ui({ json, port }: { json?: boolean; port?: number }): Promise<number> {
  const catalyst = await createCatalyst();
  const terminal = new Terminal(catalyst, {});
  const walks = new Set<Promise<unknown>>();
  const server = await serve(backendOf(catalyst, terminal.signal, walks), { port });
  // One line, since a script must be able to read it while the server lives on.
  if (json) stdout.line(JSON.stringify({ url: server.url }));
  else stdout.line(`Open ${stdout.colors.cyan(server.url)}`);
  stderr.line("Anyone on this machine who has that address can start and approve runs. Stop with Ctrl+C.");
  if (!terminal.signal.aborted) await once(terminal.signal, "abort");
  await Promise.allSettled([server.close(), ...walks]);
  return terminal.interrupted ?? 0;
}
