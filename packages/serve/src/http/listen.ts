import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { CatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { Rejection, type Reply, send } from "./exchange.js";

/** Longer than the minute for which proxies keep a connection, so that none sends on one that is just being closed. */
const KEEP_ALIVE = 65_000;
const LONGEST_REQUEST = 70_000;

/** Gives undefined where it has answered by itself. */
export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<Reply | undefined>;

/** Listens on the first of `ports` that is free. */
export async function listen(
  handle: Handler,
  { host, ports, log }: { host: string; ports: number[]; log(message: string): void },
): Promise<{ server: Server; url: string; port: number }> {
  const limits = { keepAliveTimeout: KEEP_ALIVE, requestTimeout: LONGEST_REQUEST };
  const server = createServer(limits, async (request, response) => {
    const reply = await handle(request, response).catch((error: unknown): Reply => {
      if (error instanceof Rejection) return error.reply;
      log(`A request failed. ${messageOf(error)}`);
      return [500, { code: "InternalError", message: "The server's log has the cause." }];
    });
    if (reply && !response.headersSent) send(response, reply);
  });
  let failure: unknown;
  for (const wanted of ports) {
    try {
      await new Promise<void>((resolve, reject) => server.once("error", reject).listen(wanted, host, resolve));
    } catch (error) {
      failure = error;
      continue;
    }
    const { port } = server.address() as AddressInfo;
    const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
    return { server, port, url: `http://${name}:${port}/` };
  }
  const message = `Port ${ports[0]} of ${host} cannot be used: ${messageOf(failure)}`;
  throw new CatalystError(message, "PortUnavailable", "Choose another with --port or --host.", failure);
}
