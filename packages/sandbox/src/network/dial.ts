import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { request } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import type { Host } from "@catalyst/definition";
import { bare, isLocal, isLoopback } from "./hosts.js";

/** Opens a connection to an allowed host, through the machine's own proxy if it has one. */
export async function dial(host: string, port: number, env: Host["env"]): Promise<Socket> {
  const proxy = proxyFor(host, env);
  if (proxy) return tunnel(proxy, `${isIP(host) === 6 ? `[${host}]` : host}:${port}`);
  const socket = connect({ host: await addressOf(host), port, allowHalfOpen: true });
  await once(socket, "connect");
  return socket;
}

/** Whoever owns an allowed name could point it at this machine. The address that is checked is the one that is used. */
async function addressOf(host: string): Promise<string> {
  if (isIP(host) || isLoopback(host)) return host;
  const addresses = (await lookup(host, { all: true })).filter(({ address }) => !isLocal(address));
  const chosen = addresses.find(({ family }) => family === 4) ?? addresses[0];
  if (!chosen) throw new Error(`${host} is an address of this machine. Allow it as 127.0.0.1 with its port.`);
  return chosen.address;
}

function proxyFor(host: string, env: Host["env"]): URL | undefined {
  const given = (env.https_proxy || env.HTTPS_PROXY || "").trim();
  const exempt = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  const isExempt = exempt.some((entry) => entry === "*" || `.${host}`.endsWith(`.${entry.replace(/^\*?\./, "")}`));
  if (given === "" || isExempt || isLoopback(host)) return undefined;
  const proxy = new URL(given.includes("://") ? given : `http://${given}`);
  if (proxy.protocol !== "http:")
    throw new Error("A sandbox can only go through a proxy whose address begins with http:.");
  return proxy;
}

async function tunnel({ hostname, port, username, password }: URL, path: string): Promise<Socket> {
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  const headers = { host: path, ...(username && { "proxy-authorization": `Basic ${credentials}` }) };
  const asked = request({ host: bare(hostname), port: port || 80, method: "CONNECT", path, headers }).end();
  const [{ statusCode }, socket, head] = (await once(asked, "connect")) as [{ statusCode: number }, Socket, Buffer];
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`This machine's proxy answered ${statusCode}.`);
  }
  socket.unshift(head);
  return socket;
}
