import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { median, project, ROOT, row, shown } from "./measure.mjs";

const STEPS = 100;
const ROUNDS = 5;
const FILES = 1000;

/** Each is timed in a loop, from a process that is already running. */
export async function measureSandbox() {
  /** @type {typeof import("../../packages/cli/src/index.js")} */
  const { createCatalyst } = await import(pathToFileURL(`${ROOT}/packages/cli/dist/index.js`).href);
  const files = Array.from({ length: FILES }, (_, at) => [`src/part-${at % 100}/${at}.ts`, ""]);
  const root = project(Object.fromEntries(files));
  const catalyst = await createCatalyst({ root });

  /** @type {(sandbox: import("../../packages/definition/src/index.js").SandboxSetting | undefined) => Promise<void>} */
  const steps = async (sandbox) => {
    const loop = {
      item: "n",
      in: Array.from({ length: STEPS }, (_, at) => at),
      steps: [{ action: "bash", config: "true" }],
    };
    const { status, error } = await catalyst.run({
      name: "loop",
      sandbox,
      steps: [{ action: "for-each", config: loop }],
    });
    if (status !== "completed") throw new Error(error?.message);
  };
  const bare = async () => {
    const args = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--unshare-net", "--unshare-pid", "true"];
    for (let at = 0; at < STEPS; at++) await once(spawn("bwrap", args, { stdio: "ignore" }), "exit");
  };
  const works = [() => steps(undefined), () => steps(true), () => steps({ network: ["example.com"] }), bare];
  const times = works.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const began = performance.now();
      await work();
      times[index]?.push((performance.now() - began) / STEPS);
    }
  }
  const [plain = 0, confined = 0, connected = 0, bubblewrap = 0] = times.map(median);
  row(
    "A sandboxed `bash` step, in a repository of 1,000 files",
    shown(confined),
    `a plain one, ${shown(plain)}; a bare \`bwrap true\`, ${shown(bubblewrap)}`,
    [`${shown(confined - plain)} more; at most 25 ms`, confined - plain <= 25],
  );
  row("The same with a host that it may reach", shown(connected));
}
