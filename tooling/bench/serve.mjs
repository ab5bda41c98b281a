import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { CLI, median, project, ROOT, row, shown, timed } from "./measure.mjs";

const IDLE_SECONDS = 65;
const FILES = {
  ".xe/playbooks/ask.yaml": 'name: ask\ninputs: [string: order]\nsteps: [checkpoint: "Ship {{order}}?"]\n',
  ".xe/playbooks/hook.yaml": "name: hook\ntriggers: [event: webhook]\nsteps: [{ var: a, value: 1 }]\n",
  ".xe/playbooks/night.yaml": 'name: night\nschedule: "0 3 1 1 *"\nsteps: [{ var: a, value: 1 }]\n',
};
const agent = new Agent({ keepAlive: true });

/** A server over so many real runs that wait at a checkpoint. @param {number} count */
async function serverWith(count) {
  const root = project(FILES);
  /** @type {typeof import("../../packages/cli/src/index.js")} */
  const { createCatalyst } = await import(pathToFileURL(join(ROOT, "packages/cli/dist/index.js")).href);
  /** @type {typeof import("../../packages/engine/src/index.js")} */
  const { PlaybookEngine } = await import(pathToFileURL(join(ROOT, "packages/engine/dist/index.js")).href);
  const { host, templates, store, loader } = await createCatalyst({ root, env: {} });
  // An engine alone takes no snapshot at a checkpoint. Those would take long, and a server reads none of them.
  const engine = new PlaybookEngine({ host, templates, store, loader });
  for (let at = 0; at < count; at++) await engine.run("ask", { order: `order-${at}-x` }, { sync: false });
  const [person, hook] = [
    ["--person", "reader"],
    ["--hook", "hook"],
  ].map((whom) => timed(root, [process.execPath, CLI, "token", "create", ...whom]).stdout.trim());
  const child = spawn(process.execPath, [CLI, "serve", "--json"], {
    cwd: root,
    env: { PATH: process.env.PATH },
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => child.kill("SIGKILL"));
  const { url } = JSON.parse((await once(createInterface(child.stdout), "line"))[0]);

  /** @type {(path: string, key?: string) => Promise<{status?: number, text: string, milliseconds: number}>} */
  async function ask(path, key) {
    const began = performance.now();
    const headers = { authorization: `Bearer ${key ? hook : person}`, ...(key ? { "idempotency-key": key } : {}) };
    const [response] = await once(
      request(url + path, { agent, headers, method: key ? "POST" : "GET" }).end(key && "{}"),
      "response",
    );
    const text = (await response.toArray()).join("");
    return { status: response.statusCode, text, milliseconds: performance.now() - began };
  }
  const { text, milliseconds } = await ask("api/list");
  if (JSON.parse(text).total !== count) throw new Error(`The server does not list ${count} runs.`);
  return { child, ask, firstList: milliseconds };
}

/** In seconds of CPU time and megabytes, from Linux's /proc. @param {number | undefined} pid */
function usageOf(pid) {
  const [user = 0, system = 0] =
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13).map(Number) ?? [];
  const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  return { cpu: (user + system) / 100, memory: kilobytes / 1000 };
}

export async function measureServe() {
  const [few, many] = [await serverWith(100), await serverWith(10_000)];
  row("A server's first list, of 10,000 paused runs", shown(many.firstList), `With 100, ${shown(few.firstList)}`);

  await sleep(5000);
  const before = usageOf(many.child.pid);
  await sleep(IDLE_SECONDS * 1000);
  const { cpu, memory } = usageOf(many.child.pid);
  const share = (100 * (cpu - before.cpu)) / IDLE_SECONDS;
  row(`That server, idle for ${IDLE_SECONDS} s`, `${share.toFixed(2)}% of a core`, "", ["under 1%", share < 1]);
  row("Its memory then", `${memory.toFixed(0)} MB`, "", ["under 200 MB", memory < 200]);

  /** @type {Record<string, (round: number) => string>} */
  const queries = {
    "The list": () => "api/list",
    "A filter by playbook and status": () => "api/list?playbook=ask&status=waiting",
    "A search for one run, another each time": (round) => `api/list?text=order-${round % 100}-x`,
    "A search that every run matches": () => "api/list?text=ship",
  };
  for (const [work, pathOf] of Object.entries(queries)) {
    /** @type {{milliseconds: number}[][]} */
    const rounds = [];
    for (let round = 0; round < 500; round++)
      rounds.push([await few.ask(pathOf(round)), await many.ask(pathOf(round))]);
    const [baseline = 0, figure = 0] = [0, 1].map((at) => median(rounds.map((pair) => pair[at]?.milliseconds ?? 0)));
    const ratio = figure / baseline;
    row(work, shown(figure), `With 100 runs, ${shown(baseline)}`, [`${ratio.toFixed(2)} times; at most 2`, ratio <= 2]);
  }

  for (const rate of [50, 150]) {
    const replies = await Promise.all(
      Array.from({ length: 10 * rate }, (_, at) =>
        sleep((1000 * at) / rate).then(() => many.ask("hooks/hook", `${rate} ${at}`)),
      ),
    );
    const [taken = [], refused = []] = [202, 429].map((code) => replies.filter(({ status }) => status === code));
    const isRight = taken.length + refused.length === replies.length && taken.length >= 500 && taken.length <= 560;
    row(
      `${rate} deliveries a second for 10 s, among those runs`,
      shown(median(taken.map(({ milliseconds }) => milliseconds))),
      "",
      [`${taken.length} taken, ${refused.length} refused with a 429; 50 a second`, isRight],
    );
    while (JSON.parse((await many.ask("api/list?playbook=hook&status=unfinished")).text).total > 0) await sleep(500);
    await sleep(1000);
  }
  for (const { child } of [few, many]) child.kill("SIGKILL");
  agent.destroy();
}
