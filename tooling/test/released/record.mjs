// Records what a release stores and promises. Usage: record.mjs <a built checkout of the release>
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { filesIn, HERE, PROJECT, stage, storedName } from "./play.mjs";
import { SCENARIOS } from "./scenarios.mjs";

const [checkout, isolated] = [resolve(process.argv[2]), process.argv[3] === "--isolated"];
/** Folders, a host name and ids that say nothing of the machine, and no network but loopback. */
const ISOLATE = `mount -t tmpfs none /srv && hostname example && ip link set lo up
echo 00000000000000000000000000000000 > /srv/id && mount --bind /srv/id /etc/machine-id
mount --bind /srv/id /proc/sys/kernel/random/boot_id
mkdir /srv/release && mount --bind -o ro "$0" /srv/release && "$@"`;
if (!isolated) {
  const namespaces = ["--map-root-user", "--uts", "--mount", "--net", "--pid", "--fork", "--mount-proc"];
  const again = [process.execPath, process.argv[1], "/srv/release", "--isolated"];
  execFileSync("unshare", [...namespaces, "sh", "-ec", ISOLATE, checkout, ...again], { stdio: "inherit" });
  process.exit(0);
}

const packageOf = (name) => join(checkout, "packages", name);
const cli = join(packageOf("cli"), "bin/catalyst.js");
const out = join(HERE, JSON.parse(readFileSync(join(packageOf("cli"), "package.json"), "utf8")).version);

function save(file, content) {
  mkdirSync(join(out, file, ".."), { recursive: true });
  const isData = typeof content !== "string" && !Buffer.isBuffer(content);
  writeFileSync(join(out, file), isData ? `${JSON.stringify(content, null, 1)}\n` : content);
}

function recordApi() {
  for (const name of readdirSync(join(checkout, "packages"))) {
    for (const report of readdirSync(packageOf(name)).filter((file) => /^api(-\w+)?\.md$/.test(file)))
      save(`api/${report.replace("api", name)}`, readFileSync(join(packageOf(name), report)));
  }
}

function recordRun(name, { begin, goOn, remote }) {
  const first = stage(`/srv/${name}`, cli);
  cpSync(PROJECT, first.root, { recursive: true });
  if (remote) {
    first.git("/srv", ["init", "--bare", "-b", "main", first.remote]);
    const publishing = [
      "init -b main",
      "add --all",
      "commit -m Begin",
      `remote add origin ${first.remote}`,
      "push origin main",
    ];
    for (const line of publishing) first.git(first.root, line.split(" "));
  }
  first.play(begin);
  if (remote) save(`runs/${name}/remote.fast-export`, first.git(first.remote, ["fast-export", "--all"]));
  else {
    for (const file of filesIn(first.root).filter((one) => !existsSync(join(PROJECT, one))))
      save(`runs/${name}/files/${storedName(file)}`, readFileSync(join(first.root, file)));
  }
  const later = stage(`/srv/later/${name}`, cli);
  later.restore(join(out, "runs", name));
  save(`runs/${name}/expected.json`, later.play(goOn));
}

async function recordTemporal() {
  const { root, env, play } = stage("/srv/temporal", cli);
  cpSync(PROJECT, root, { recursive: true });
  const temporal = (...args) => execFileSync("temporal", args, { env, maxBuffer: 1 << 28, stdio: "pipe" });
  // Short histories, so that some begin with what an earlier execution handed over.
  const flags = "--headless --ip 127.0.0.1 --dynamic-config-value limit.historyCount.suggestContinueAsNew=60";
  const server = spawn("temporal", ["server", "start-dev", ...flags.split(" ")], { env, stdio: "ignore" });
  while (
    await fetch("http://127.0.0.1:7233").then(
      () => false,
      (error) => error.cause?.code === "ECONNREFUSED",
    )
  )
    await sleep(200);
  await sleep(3000);
  const on = ["--temporal", "127.0.0.1:7233"];
  const worker = spawn(process.execPath, [cli, "worker", ...on], { cwd: root, env, stdio: "ignore" });
  const commands = [
    ["run", "temporal", "--run-id", "r"],
    ["resume", "r"],
    ["approve", "r"],
  ];
  const statuses = play(commands.map((args) => [...args, ...on])).map(({ json }) => json.status);
  if (statuses.join() !== "failed,paused,completed") throw new Error(`The run on Temporal was ${statuses}.`);

  const show = ["workflow", "show", "-w", "catalyst-run-r", "-o", "json", "--no-json-shorthand-payloads"];
  const histories = [JSON.parse(temporal(...show))];
  const earlier = () => histories[0].events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
  while (earlier()) histories.unshift(JSON.parse(temporal(...show, "-r", earlier())));
  for (const [index, history] of histories.entries())
    save(`temporal/history-${index + 1}.json`, JSON.stringify(history));
  cpSync(join(root, ".xe/temporal/blobs"), join(out, "temporal/blobs"), { recursive: true });
  for (const child of [worker, server]) if (child.kill("SIGKILL")) await once(child, "exit");
}

/** The scaffold as it is written, the same once it is built, and the `definition` that both depend on. */
function recordActionPackage() {
  const { root, env, play } = stage("/srv/scaffold", cli);
  mkdirSync(root);
  play([["init", "--action-package", "greeter"]]);
  const greeter = join(root, "greeter");
  const pack = (file, folder, ...names) =>
    save(`packages/${file}`, execFileSync("tar", ["-cz", "--owner=0", "--group=0", "-C", folder, ...names]));
  pack("definition.tgz", packageOf("definition"), "package.json", "dist");
  pack("scaffold.tgz", greeter, ".");
  mkdirSync(join(greeter, "node_modules/@catalyst"), { recursive: true });
  symlinkSync(packageOf("definition"), join(greeter, "node_modules/@catalyst/definition"));
  for (const program of [
    join(packageOf("registry"), "bin/catalyst-registry.js"),
    join(checkout, "node_modules/typescript/bin/tsc"),
  ])
    execFileSync(process.execPath, [program], { cwd: greeter, env, stdio: "inherit" });
  pack("built-scaffold.tgz", greeter, "package.json", "dist");
}

rmSync(out, { recursive: true, force: true });
recordApi();
recordActionPackage();
for (const [name, scenario] of Object.entries(SCENARIOS)) recordRun(name, scenario);
await recordTemporal();
