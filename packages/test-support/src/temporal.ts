import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "./paths.js";
import { until } from "./until.js";

/** So that most runs here continue as new, in the middle of whatever they are doing. */
const SHORT_HISTORIES = ["--dynamic-config-value", "limit.historyCount.suggestContinueAsNew=50"];

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real Temporal server on loopback, which keeps its data through a restart. */
export async function startCluster() {
  const home = mkdtempSync(join(tmpdir(), "catalyst-temporal-"));
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const env = { PATH: process.env.PATH, HOME: home };
  const children = new Set<ReturnType<typeof spawn>>();
  const temporal = (...args: string[]) =>
    execFileSync("temporal", [...args, "--address", address], {
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
  const kill = async (child, signal = "SIGKILL") => {
    if (children.delete(child) && child.exitCode === null && child.kill(signal)) await once(child, "exit");
  };
  const isUp = () => {
    try {
      return temporal("workflow", "count") !== "";
    } catch {
      return false;
    }
  };
  const serve = async () => {
    const flags = [
      "--headless",
      "--ip",
      "127.0.0.1",
      "--port",
      String(port),
      "--db-filename",
      join(home, "db"),
      "--sqlite-pragma",
      "synchronous=off",
    ];
    const child = spawn("temporal", ["server", "start-dev", ...flags, ...SHORT_HISTORIES], { env, stdio: "ignore" });
    children.add(child);
    await until(isUp);
    return child;
  };
  let server = await serve();

  return {
    address,
    temporal,
    kill,
    async restart() {
      await kill(server);
      server = await serve();
    },
    async worker(cwd: string, queue: string, more = {}, via = address) {
      const child = spawn(process.execPath, [CLI, "worker", "--temporal", via, "--queue", queue], {
        cwd,
        env: { ...env, ...more },
        stdio: ["ignore", "ignore", "pipe"],
      });
      children.add(child);
      let log = "";
      child.stderr.on("data", (text) => {
        log += text;
        if (process.env.WORKER_LOG) process.stderr.write(text);
      });
      await until(() => log.includes("is ready") || child.exitCode !== null);
      if (child.exitCode !== null) throw new Error(log);
      return child;
    },
    /** The text of all payloads in all executions of a run. */
    history(runId: string) {
      const executions = JSON.parse(
        temporal("workflow", "list", "-q", `WorkflowId = 'catalyst-run-${runId}'`, "-o", "json"),
      );
      const texts = executions.map(({ execution }) =>
        temporal(
          "workflow",
          "show",
          "-w",
          execution.workflowId,
          "-r",
          execution.runId,
          "-o",
          "json",
          "--no-json-shorthand-payloads",
        ),
      );
      return texts.map((text) =>
        text.replace(/"data": "([^"]*)"/g, (_, data) => Buffer.from(data, "base64").toString()),
      );
    },
    async stop() {
      for (const child of [...children]) await kill(child);
      rmSync(home, { recursive: true, force: true });
    },
  };
}
