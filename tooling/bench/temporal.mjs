import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { CLI, medians, project, row, shown, timed } from "./measure.mjs";

const ITEMS = 96;

/** Throughput on steps that mostly wait, and the cost of one effect, against a development server of our own. */
export async function measureTemporal() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  probe.close();
  const cwd = project({
    ".xe/config.yaml": `temporal: { address: "127.0.0.1:${port}" }`,
    "fan.yaml": `name: fan\nsteps: [{ for-each: n, in: [${[...Array(ITEMS).keys()]}], maxParallel: ${ITEMS}, steps: [bash: sleep 2] }]`,
    "loop.yaml":
      "name: loop\ninputs: [number: n]\nsteps: [{ loop: [bash: 'true'], index: i, until: i + 1 == n, max: '{{n}}' }]",
  });
  const start = execa({
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    extendEnv: false,
    reject: false,
    stdout: "ignore",
  });
  const children = [start("temporal", ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", `${port}`])];
  /** @type {(...args: string[]) => number} */
  const run = (...args) => timed(cwd, [process.execPath, CLI, "run", "-q", ...args]).milliseconds;
  try {
    while (timed(cwd, [process.execPath, CLI, "runs", "--json"], [0, 1, 2]).stdout.includes('"error"'))
      await sleep(500);
    for (const workers of [1, 2, 4]) {
      while (children.length <= workers) {
        const worker = start(process.execPath, [CLI, "worker"]);
        children.push(worker);
        await once(worker.stderr, "data");
      }
      if (workers === 1) {
        const count = Number(process.env.BENCH_EFFECTS ?? 200);
        row(
          `A \`bash\` step that runs \`true\`, in a loop of ${count}, once`,
          shown(run("loop.yaml", "-i", `n=${count}`) / count),
        );
      }
      const [took = 0] = medians(3, () => run("fan.yaml"));
      row(
        `${ITEMS} steps of 2 s, on ${workers} × 8 places`,
        `${(ITEMS / (took / 1000)).toFixed(1)} steps/s`,
        `With no overhead, ${workers * 4} steps/s`,
      );
    }
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
}
