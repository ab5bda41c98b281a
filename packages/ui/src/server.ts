import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { CatalystError, type RunFinder } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { createPage, send, sha256 } from "./page.js";
import type { PageServices, Visitor } from "./services.js";

/** Serves the page on loopback. Its `url` holds the token that every request needs. `close` interrupts the runs that it began. */
export async function serve(
  services: PageServices,
  finder: RunFinder,
  { port = 0, onWarning }: { port?: number; onWarning?(message: string): void } = {},
): Promise<{ url: string; close(): Promise<void> }> {
  const token = randomBytes(24).toString("base64url");
  const page = createPage(services, onWarning);
  const visitor: Visitor = { runs: services.runs, find: (query) => finder.find(query) };

  const server = createServer((request, response) => {
    const { host = "", origin } = request.headers;
    // Another site can point its own name at 127.0.0.1, and its pages can post here.
    const ours = ["127.0.0.1", "localhost"].some(
      (name) => host === new URL(`http://${name}:${request.socket.localPort}`).host,
    );
    if (!ours || (origin !== undefined && origin !== `http://${host}`))
      return send(response, [403, { code: "Forbidden", message: "Only the page itself may ask this." }]);
    const given = new URLSearchParams(request.url?.split(/\?(.*)/s)[1]).get("token") ?? "";
    if (timingSafeEqual(sha256(given), sha256(token))) return void page.handle(request, response, visitor);
    send(response, [401, { code: "Unauthorized", message: 'Open the whole address that "catalyst ui" printed.' }]);
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve)).catch(
    (error: unknown) => {
      throw new CatalystError(
        `Port ${port} cannot be used: ${messageOf(error)}`,
        "PortUnavailable",
        "Choose another with --port, or leave it out.",
        error,
      );
    },
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      await page.close();
    },
  };
}
