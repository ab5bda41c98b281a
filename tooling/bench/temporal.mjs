import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { CLI, medians, project, row, shown, timed, within } from "./measure.mjs";

const ITEMS = 96;

/** Throughput on steps that mostly wait, and the cost of one effect, against a development server of our own. */
export async function measureTemporal() {
  await withServer(async ({ run, addWorker }) => {
    for (const workers of [1, 2, 4]) {
      while ((await addWorker()) < workers);
      if (workers === 1)
        row("A `bash` step that runs `true`, in a loop of 200, once", shown(run("loop.yaml", "-i", "n=200") / 200));
      const [took = 0] = medians(3, () => run("fan.yaml"));
      row(
        `${ITEMS} steps of 2 s, on ${workers} × 8 places`,
        `${(ITEMS / (took / 1000)).toFixed(1)} steps/s`,
        `With no overhead, ${workers * 4} steps/s`,
      );
    }
  });
}

/** One long run, and what its late workflow tasks take beside its early ones, by the times in Temporal's own history. */
export async function measureLongTemporal() {
  const count = 50_000;
  await withServer(async ({ run, addWorker, temporal }) => {
    await addWorker("--concurrency", "200");
    const took = run("long.yaml", "-i", `n=${count}`, "--run-id", "long");
    const executions = /** @type {{ execution: { runId: string }, startTime: string }[]} */ (temporal("list"));
    executions.sort((a, b) => Date.parse(a.startTime) - Date.parse(b.startTime));
    row(
      `${count.toLocaleString("en")} effects, 200 at a time, once`,
      `${(took / 1000).toFixed(0)} s, in ${executions.length} executions`,
    );
    /** The task that reads the journal is the one after the first activity. @type {(some: typeof executions) => number} */
    const opening = (some) => {
      const times = some.map(({ execution }) => {
        const history = temporal("show", "-w", "catalyst-run-long", "-r", execution.runId);
        const { events } = /** @type {{ events: { eventType: string, eventTime: string }[] }} */ (history);
        const [from, to] = ["STARTED", "COMPLETED"].map(
          (state) => events.filter(({ eventType }) => eventType === `EVENT_TYPE_WORKFLOW_TASK_${state}`)[1]?.eventTime,
        );
        return Date.parse(to ?? "") - Date.parse(from ?? "");
      });
      return times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
    };
    const [early, late] = [opening(executions.slice(2, 7)), opening(executions.slice(-6, -1))];
    row(
      "The task that takes the run up, in late executions",
      shown(late),
      `In early ones, ${shown(early)}`,
      within(late, early, 3),
    );
  });
}

/**
 * @param {(tools: {
 *   run(...args: string[]): number,
 *   addWorker(...args: string[]): Promise<number>,
 *   temporal(...args: string[]): unknown,
 * }) => Promise<void>} work
 */
async function withServer(work) {
  if ((await execa("temporal", ["--version"], { reject: false })).failed)
    return row("Temporal was not measured", "", 'Its program "temporal" is not on the PATH');
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  probe.close();
  const cwd = project({
    ".xe/config.yaml": `temporal: { address: "127.0.0.1:${port}" }`,
    "fan.yaml": `name: fan\nsteps: [{ for-each: n, in: [${[...Array(ITEMS).keys()]}], maxParallel: ${ITEMS}, steps: [bash: sleep 2] }]`,
    "long.yaml": `name: long\ninputs: [number: n]\nsteps: [{ for-each: i, in: "\${{ 'x'.repeat(n).split('') }}", maxParallel: 200, steps: [file-exists: long.yaml] }]`,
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
    await work({
      run,
      async addWorker(...args) {
        const worker = start(process.execPath, [CLI, "worker", ...args]);
        children.push(worker);
        await once(worker.stderr, "data");
        return children.length - 1;
      },
      temporal: (...args) =>
        JSON.parse(
          timed(cwd, ["temporal", "workflow", ...args, "--address", `127.0.0.1:${port}`, "-o", "json"]).stdout,
        ),
    });
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
}
