import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import type { Project } from "./project.js";
import { until } from "./until.js";

export const tokenFor = async (project: Project, kind: "person" | "hook", name: string): Promise<string> =>
  (await project.catalyst("token", "create", `--${kind}`, name, "--json")).json.token;

/** `catalyst serve`, and ways to ask it. */
export async function startServe(project: Project, ...flags: string[]) {
  const server = project.start(["serve", "--json", ...flags]);
  await until(() => server.seen.stdout.endsWith("\n") || server.child.exitCode !== null);
  if (server.child.exitCode !== null) throw new Error(server.seen.stderr);
  const { url } = JSON.parse(server.seen.stdout);
  const ask = async (path: string, token?: string, body?: unknown, headers = {}) => {
    const response = await fetch(new URL(path, url), {
      method: body === undefined ? "GET" : "POST",
      headers: { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers },
      body: body === undefined || typeof body === "string" || body instanceof Buffer ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, json: text[0] === "<" ? {} : JSON.parse(text) };
  };
  const stop = async (signal = "SIGKILL") => {
    server.child.kill(signal as NodeJS.Signals);
    return server.ended;
  };
  // Before the project's folder is removed, which a live server would be writing to.
  onTestFinished(async () => void (await stop()));
  return { ...server, url, ask, stop };
}

/** A server on loopback that keeps what is posted to it. `reply` gives the status, or a promise of it. */
export async function startReceiver(reply = (_count: number): number | Promise<number> => 200) {
  const received = [];
  const server = createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray());
    received.push({ path: request.url, headers: request.headers, bytes, text: bytes.toString() });
    response.writeHead(await reply(received.length)).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { received, url: `http://127.0.0.1:${server.address().port}` };
}
