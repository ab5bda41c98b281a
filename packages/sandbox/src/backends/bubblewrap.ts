import { readFileSync } from "node:fs";
import type { Host } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";
import { look } from "../files/paths.js";
import type { Bridge } from "../network/gateway.js";
import type { Found, Launch, Request } from "./backend.js";
import { mountsOf } from "./mounts.js";

const ISOLATED = [
  "--unshare-ipc",
  "--unshare-pid",
  "--unshare-net",
  "--new-session",
  "--as-pid-1",
  "--cap-drop",
  "ALL",
];
const SYSTEM = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
/** Root often works on another user's checkout. None of these gets past a mount. */
const AS_ROOT = ["DAC_OVERRIDE", "FOWNER", "CHOWN", "NET_BIND_SERVICE"].flatMap((name) => ["--cap-add", `CAP_${name}`]);

/**
 * The first process, whose end makes the kernel kill all the others before bubblewrap exits. It outlasts the signals
 * that ask the program to clean up, and keeps its own remarks on them to itself.
 */
const FIRST_PROCESS = 'trap : HUP INT TERM; exec 9>&2 2>/dev/null; (exec "$@" 2>&9 9>&-); exit $?';

/** Listens inside, and closes its stdout when it is ready. */
const BRIDGE = `
const fs = require("node:fs");
const net = require("node:net");
const bridges = JSON.parse(process.argv[1]);
let waiting = bridges.length;
const ready = () => {
  if (--waiting > 0) return;
  fs.closeSync(1);
  fs.openSync("/dev/null", "w");
};
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(signal, () => {});
for (const { host, port, socket } of bridges)
  net.createServer({ allowHalfOpen: true }, (client) => {
    const outside = net.connect({ path: socket, allowHalfOpen: true });
    client.on("error", () => outside.destroy()).pipe(outside);
    outside.on("error", () => client.destroy()).pipe(client);
  }).on("error", (error) => ready(console.error("The sandbox cannot pass on port " + port + ": " + error.code)))
    .listen(port, host, ready);`;

export async function findBubblewrap(host: Host): Promise<Found> {
  const program = host.findProgram("bwrap");
  if (!program) {
    const guidance = 'Install it, as with "sudo apt install bubblewrap" or "sudo dnf install bubblewrap".';
    return { available: false, message: "bubblewrap is not installed.", guidance };
  }
  let said = "";
  // In a container, root may lack the right to mount, and then needs a user namespace as anyone else does.
  for (const rights of process.getuid?.() === 0 ? [AS_ROOT, ["--unshare-user"]] : [[]]) {
    const flags = [...ISOLATED, ...rights, ...SYSTEM];
    const { exitCode, stderr } = await host.spawn(program, [...flags, "/bin/sh", "-c", ":"], {
      cwd: "/",
      cleanEnv: true,
    });
    const backend = { prepare: (request: Request) => prepare([program, ...flags], request) };
    if (exitCode === 0) return { available: true, message: `bubblewrap, at ${program}`, guidance: "", backend };
    said = String(stderr).trim();
  }
  return { available: false, message: `bubblewrap cannot make its namespaces (${said}).`, guidance: howToAllow() };
}

function howToAllow(): string {
  const is = (setting: string, value: string): boolean => {
    const file = `/proc/sys/${setting.replaceAll(".", "/")}`;
    return look(file) !== undefined && readFileSync(file, "utf8").trim() === value;
  };
  const set = (setting: string): string =>
    `run "sudo sysctl -w ${setting}", and add that setting to /etc/sysctl.d/ to keep it.`;
  if (is("user.max_user_namespaces", "0"))
    return `User namespaces are off. To allow them, ${set("user.max_user_namespaces=15000")}`;
  if (is("kernel.unprivileged_userns_clone", "0"))
    return `Only root has user namespaces. To change that, ${set("kernel.unprivileged_userns_clone=1")}`;
  if (is("kernel.apparmor_restrict_unprivileged_userns", "1"))
    return `AppArmor restricts user namespaces. Give bwrap a profile that allows "userns", or ${set("kernel.apparmor_restrict_unprivileged_userns=0")}`;
  return "A container has to allow user namespaces: start it with --security-opt seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.";
}

async function prepare(start: string[], request: Request): Promise<Launch> {
  const { network, scratch, cwd } = request;
  const hasNetwork = network.hosts.length + network.keys.length > 0;
  const gateway = hasNetwork
    ? new (await import("../network/gateway.js")).Gateway(network, scratch.sockets)
    : undefined;
  await gateway?.open();
  const all = Object.entries({ ...request.env, ...gateway?.env });
  // These would make bubblewrap itself, which starts outside, load a library from the working folder.
  const isForLoader = ([name]: [string, string]): boolean => /^(LD_|GCONV_PATH$)/.test(name);
  const words = [
    ...start,
    ...mountsOf(request, gateway ? ["--ro-bind", scratch.sockets, scratch.sockets] : []),
    ...all.filter(isForLoader).flatMap((variable) => ["--setenv", ...variable]),
    ...["--chdir", cwd, "--", "/bin/sh", "-c", `${startBridges(gateway?.bridges ?? [])}${FIRST_PROCESS}`, "sandbox"],
  ];
  return { words, env: Object.fromEntries(all.filter((one) => !isForLoader(one))), close: () => gateway?.close() };
}

function startBridges(bridges: Bridge[]): string {
  if (bridges.length === 0) return "";
  const command = [process.execPath, "--input-type=commonjs", "--eval", BRIDGE, JSON.stringify(bridges)].map(shellWord);
  return `ready=$(cd / && NODE_OPTIONS= exec ${command.join(" ")} </dev/null 3<&- &); `;
}
