// Runs one workflow of empty steps on a peer, after a short one that warms it up, and prints a step's milliseconds.
import { once } from "node:events";
import { createServer } from "node:http2";
import { createRequire } from "node:module";

const [name = "", count, address = ""] = process.argv.slice(2);
const peer = createRequire(new URL("../../.tools/peers/package.json", import.meta.url));

/** Each gives the function that runs a workflow, which gives its number of steps. @type {Record<string, () => Promise<(steps: number) => Promise<number>>>} */
const PEERS = {
  async DBOS() {
    const { DBOS } = peer("@dbos-inc/dbos-sdk");
    const workflow = DBOS.registerWorkflow(
      async (/** @type {number} */ steps) => {
        let made = 0;
        while (made < steps) made = await DBOS.runStep(async () => made + 1, { name: "step" });
        return made;
      },
      { name: "bench" },
    );
    const systemDatabaseUrl = `postgresql://bench@localhost/bench?host=${encodeURIComponent(address)}&sslmode=disable`;
    DBOS.setConfig({ name: "bench", systemDatabaseUrl, runAdminServer: false, enableOTLP: false, logLevel: "error" });
    await DBOS.launch();
    return workflow;
  },
  async Restate() {
    // Its SDK needs this, which Node 20 lacks.
    if (!("withResolvers" in Promise)) Object.assign(Promise, { withResolvers });
    const restate = peer("@restatedev/restate-sdk");
    /** @type {(context: {run(name: string, work: () => number): Promise<number>}, steps: number) => Promise<number>} */
    const run = async (context, steps) => {
      let made = 0;
      while (made < steps) made = await context.run("step", () => made + 1);
      return made;
    };
    const services = [restate.service({ name: "bench", handlers: { run } })];
    const server = createServer(restate.createEndpointHandler({ services })).listen(39_080, "127.0.0.1");
    await once(server, "listening");
    const [ingress, admin] = address.split(" ");
    await post(`${admin}/deployments`, { uri: "http://127.0.0.1:39080", force: true });
    return async (steps) => Number(await post(`${ingress}/bench/run`, steps));
  },
};

function withResolvers() {
  const settlers = {};
  return { promise: new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject })), ...settlers };
}

/** @type {(place: string, data: unknown) => Promise<string>} */
async function post(place, data) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`http://${place}`, { method: "POST", headers, body: JSON.stringify(data) });
  if (!response.ok) throw new Error(`${place} answered ${response.status}: ${await response.text()}`);
  return response.text();
}

const workflow = await PEERS[name]?.();
await workflow?.(200);
const began = performance.now();
const made = await workflow?.(Number(count));
if (made !== Number(count)) throw new Error(`${name} made ${made} of ${count} steps.`);
console.log((performance.now() - began) / made);
process.exit(0);
