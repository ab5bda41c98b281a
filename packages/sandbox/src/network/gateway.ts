import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer as createHttpServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { createServer, isIP, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { type Duplex, pipeline } from "node:stream";
import { connect as connectSecurely } from "node:tls";
import type { Host, RelayedKey } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { dial } from "./dial.js";
import { allows, bare, type HostRule, isLoopback, parseHost } from "./hosts.js";

export interface Network {
  hosts: HostRule[];
  keys: (RelayedKey & { value: string })[];
  /** The unconfined environment, for the machine's own proxy. */
  env: Host["env"];
  /** Gives the words to answer the program with. */
  onDenied(address: string): string;
}

/** A port inside the sandbox, and the socket outside that it leads to. */
export interface Bridge {
  host: string;
  port: number;
  socket: string;
}

/** Inside, every port is free. These are seldom a test's own. */
const FIRST_OWN_PORT = 31128;

/** The only ways out of a sandbox that has no network: a proxy, allowed loopback ports, and relays that add keys. */
export class Gateway {
  readonly bridges: Bridge[] = [];
  /** What tells programs of them. */
  readonly env: Record<string, string> = {};
  readonly #servers: Server[] = [];
  readonly #connections = new Set<Duplex>();

  constructor(
    private readonly network: Network,
    private readonly folder: string,
  ) {}

  async open(): Promise<void> {
    const { hosts, keys } = this.network;
    mkdirSync(this.folder, { recursive: true });
    for (const [address, group] of groupedByAddress(keys)) await this.#openRelay(new URL(address), group);
    for (const { host, port } of hosts) {
      if (port === undefined || !isLoopback(host)) continue;
      const server = createServer({ allowHalfOpen: true }, (client) => void this.#splice(client, host, port));
      await this.#listen(server, host, port);
    }
    if (hosts.some(({ host, port }) => port === undefined || !isLoopback(host))) await this.#openProxy();
  }

  close(): void {
    for (const server of this.#servers) server.close();
    for (const connection of this.#connections) connection.destroy();
  }

  async #openProxy(): Promise<void> {
    const { hosts, onDenied } = this.network;
    const targetOf = (address: string): { host: string; port: number; refusal?: string } => {
      const url = URL.canParse(address) ? new URL(address) : undefined;
      if (url?.protocol !== "http:") return { host: "", port: 0, refusal: "This is the proxy of a sandbox." };
      const [host, port] = [bare(url.hostname), Number(url.port || 80)];
      return { host, port, refusal: allows(hosts, host, port) ? undefined : onDenied(`${url.hostname}:${port}`) };
    };
    const server = createHttpServer({ requestTimeout: 0 }, (asked, reply) => {
      const { refusal } = targetOf(asked.url ?? "");
      if (refusal) reply.writeHead(403).end(`${refusal}\n`);
      else void this.#forward(asked, reply, new URL(asked.url ?? ""), (text) => text);
    });
    server.on("connect", (asked: IncomingMessage, client: Duplex, head: Buffer) => {
      const { host, port, refusal } = targetOf(`http://${asked.url}`);
      if (refusal) return void client.end(`HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n${refusal}\n`);
      client.unshift(head);
      void this.#splice(client, host, port, { isTunnel: true });
    });
    const address = `http://127.0.0.1:${await this.#listen(server)}`;
    // A server that the step starts is reached directly, unless the playbook wants every port of the machine's.
    const direct = hosts.some(({ host, port }) => isLoopback(host) && port === undefined)
      ? ""
      : "localhost,127.0.0.1,::1";
    for (const [name, value] of Object.entries({ http_proxy: address, https_proxy: address, no_proxy: direct }))
      Object.assign(this.env, { [name]: value, [name.toUpperCase()]: value });
    this.env.NODE_USE_ENV_PROXY = "1";
  }

  async #openRelay(service: URL, keys: Network["keys"]): Promise<void> {
    const standIns = keys.map((key) => ({ ...key, standIn: standInFor(key.value) }));
    const withKeys = (text: string): string =>
      standIns.reduce((done, { standIn, value }) => done.replaceAll(standIn, () => value), text);
    const server = createHttpServer({ requestTimeout: 0 }, (asked, reply) => {
      // Only the path is the program's to choose, so the key goes to no other host.
      if (asked.url?.startsWith("/")) void this.#forward(asked, reply, new URL(service.origin + asked.url), withKeys);
      else reply.writeHead(400).end();
    });
    // Clients that try a WebSocket first take this as the sign to use plain requests.
    server.on("upgrade", (_, client: Duplex) =>
      client.end("HTTP/1.1 426 Upgrade Required\r\nConnection: close\r\n\r\n"),
    );
    const { host, port } = parseHost(service.href);
    const staysPut = service.protocol === "http:" && isLoopback(host);
    const inside = await (staysPut ? this.#listen(server, host, port) : this.#listen(server));
    for (const { variable, standIn, addressVariable, address } of standIns) {
      this.env[variable] = standIn;
      const moved = `http://127.0.0.1:${inside}${new URL(address).pathname.replace(/\/$/, "")}`;
      if (addressVariable) this.env[addressVariable] = staysPut ? address : moved;
    }
  }

  async #forward(
    asked: IncomingMessage,
    reply: ServerResponse,
    url: URL,
    fill: (text: string) => string,
  ): Promise<void> {
    const fail = (error: unknown): void => {
      if (reply.headersSent) reply.destroy();
      else reply.writeHead(502).end(`${messageOf(error)}\n`);
    };
    try {
      const host = bare(url.hostname);
      const isSecure = url.protocol === "https:";
      const plain = await this.#dial(host, Number(url.port || (isSecure ? 443 : 80)));
      const socket = isSecure
        ? connectSecurely({ socket: plain, host, servername: isIP(host) ? undefined : host })
        : plain;
      const kept = Object.entries(asked.headersDistinct).filter(([name]) => !/^(proxy-.*|connection|host)$/.test(name));
      const headers = { ...Object.fromEntries(kept.map(([name, all = []]) => [name, all.map(fill)])), host: url.host };
      const path = url.pathname + fill(url.search);
      const sent = request({ createConnection: () => socket, method: asked.method, path, headers }, (answer) => {
        const { connection: _, ...rest } = answer.headers;
        reply.writeHead(answer.statusCode ?? 502, rest).flushHeaders();
        pipeline(answer, reply, () => {});
      });
      reply.on("close", () => socket.destroy());
      asked.pipe(sent.on("error", fail));
    } catch (error) {
      fail(error);
    }
  }

  async #splice(client: Duplex, host: string, port: number, { isTunnel = false } = {}): Promise<void> {
    try {
      const remote = await this.#dial(host, port);
      if (isTunnel) client.write("HTTP/1.1 200 Connection established\r\n\r\n");
      pipeline(client, remote, () => {});
      pipeline(remote, client, () => {});
    } catch (error) {
      if (isTunnel) client.end(`HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n${messageOf(error)}\n`);
      else client.destroy();
    }
  }

  async #dial(host: string, port: number): Promise<Socket> {
    return this.#track(await dial(host, port, this.network.env));
  }

  #track<TConnection extends Duplex>(connection: TConnection): TConnection {
    this.#connections.add(connection);
    return connection.on("error", () => {}).on("close", () => this.#connections.delete(connection));
  }

  /** Gives the port that the server has inside. One that a relay has taken already is left to that. */
  async #listen(server: Server, name = "127.0.0.1", port = FIRST_OWN_PORT + this.bridges.length): Promise<number> {
    const host = name === "localhost" ? "127.0.0.1" : name;
    if (this.bridges.some((bridge) => bridge.host === host && bridge.port === port)) return port;
    const socket = join(this.folder, randomUUID().slice(-8));
    this.#servers.push(server.on("connection", (client) => this.#track(client)));
    await once(server.listen(socket), "listening");
    this.bridges.push({ host, port, socket });
    return port;
  }
}

function groupedByAddress(keys: Network["keys"]): Map<string, Network["keys"]> {
  const groups = new Map<string, Network["keys"]>();
  for (const key of keys) {
    const { origin } = new URL(key.address);
    groups.set(origin, [...(groups.get(origin) ?? []), key]);
  }
  return groups;
}

/** Some programs tell a key's kind by how it begins. */
function standInFor(key: string): string {
  return `${/^sk-(ant-[a-z]+\d+-|proj-)?/.exec(key)?.[0] ?? ""}stand-in-${randomUUID()}`;
}
