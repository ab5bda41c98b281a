// Starts the servers of the engines that Catalyst is compared with. They listen on this machine only.
import { chownSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaSync } from "execa";
import { project, ROOT, row, timed } from "./measure.mjs";

/** They are for the benchmark alone, so they go into an ignored folder. */
const FOLDER = join(ROOT, ".tools", "peers");
const PACKAGES = ["@dbos-inc/dbos-sdk@5", "@restatedev/restate-sdk@1", "@restatedev/restate-server@1"];
const STEPS = 5000;
const NOBODY = 65_534;

/** @typedef {{name: string, stepTime(): number}} Peer */
/** @typedef {(stop: () => Promise<unknown>) => void} OnEnd */

/** Gives `measure` each peer that can run here, and says why any other cannot. @type {(measure: (peers: Peer[]) => void) => Promise<void>} */
export async function withPeers(measure) {
  /** @type {(() => Promise<unknown>)[]} */
  const stops = [];
  /** @type {Peer[]} */
  const peers = [];
  try {
    for (const [name, start] of Object.entries({ Restate: startRestate, DBOS: startPostgres })) {
      try {
        install();
        const address = await start((stop) => stops.push(stop));
        const command = [process.execPath, join(ROOT, "tooling", "bench", "peer-steps.mjs"), name, `${STEPS}`, address];
        peers.push({ name, stepTime: () => Number(timed(FOLDER, command).stdout.trim().split("\n").at(-1)) });
      } catch (error) {
        row(`${name} could not be started`, "", String(error).split("\n")[0]);
      }
    }
    measure(peers);
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
}

function install() {
  if (PACKAGES.every((name) => existsSync(join(FOLDER, "node_modules", name.replace(/@\d+$/, ""))))) return;
  console.error("Installing DBOS and Restate for the comparison…");
  const flags = ["--prefix", FOLDER, "--no-audit", "--no-fund", "--ignore-scripts"];
  execaSync("npm", ["install", ...flags, ...PACKAGES], { stdio: ["ignore", 2, 2] });
}

/** With its default settings, which sync each commit. Gives the folder of its socket. @type {(onEnd: OnEnd) => Promise<string>} */
async function startPostgres(onEnd) {
  const debian = "/usr/lib/postgresql";
  const programs = existsSync(debian) ? join(debian, readdirSync(debian).sort().at(-1) ?? "", "bin") : "";
  const cwd = project();
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(cwd, NOBODY, NOBODY);
  const options = { cwd, env: { PATH: process.env.PATH }, extendEnv: false, ...user };
  await execa(join(programs, "initdb"), ["-D", "data", "-U", "bench", "-A", "trust", "--no-sync"], options);
  const control = join(programs, "pg_ctl");
  await execa(control, ["start", "-D", "data", "-l", "log", "-o", `-c listen_addresses='' -k '${cwd}'`], options);
  onEnd(() => execa(control, ["stop", "-D", "data", "-m", "immediate"], options));
  return cwd;
}

/** Gives the addresses of its ingress and of its administration. @type {(onEnd: OnEnd) => Promise<string>} */
async function startRestate(onEnd) {
  const cwd = project();
  const [ingress, admin] = ["127.0.0.1:38080", "127.0.0.1:39070"];
  const env = {
    HOME: cwd,
    RESTATE_DISABLE_TELEMETRY: "true",
    RESTATE_LISTEN_MODE: "tcp",
    RESTATE_BIND_ADDRESS: "127.0.0.1:35122",
    RESTATE_ADVERTISED_ADDRESS: "http://127.0.0.1:35122",
    RESTATE_INGRESS__BIND_ADDRESS: ingress,
    RESTATE_ADMIN__BIND_ADDRESS: admin,
  };
  const program = `node_modules/@restatedev/restate-server-${process.platform}-${process.arch}/bin/restate-server`;
  const server = execa(join(FOLDER, program), { cwd, env, extendEnv: false, stdio: "ignore", reject: false });
  onEnd(() => {
    server.kill("SIGKILL");
    return server;
  });
  for (let tries = 0; tries < 300 && server.exitCode === null; tries++) {
    if ((await fetch(`http://${ingress}/restate/health`).catch(() => {}))?.ok) return `${ingress} ${admin}`;
    await sleep(100);
  }
  throw new Error("Its server did not answer.");
}
