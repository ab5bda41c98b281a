import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Host } from "@catalyst/definition";
import type { Layer } from "../files/layers.js";
import { foldersAbove, look, realPath } from "../files/paths.js";
import { isLoopback, parseHost } from "../network/hosts.js";
import type { Found, Launch, Request } from "./backend.js";

const PACKAGE = "@anthropic-ai/sandbox-runtime";

/**
 * The library keeps one configuration for a whole process, so each program gets a process of its own. Its own command
 * would not pass on descriptor 3. The program's variables come under one name, since Node would act on some of them.
 */
const RUNNER = `
const [library, file, ...command] = process.argv.slice(1);
const { SandboxManager } = await import(library);
const { readFileSync } = await import("node:fs");
const { spawn } = await import("node:child_process");
const { constants } = await import("node:os");
const { config, hasChannel, first } = JSON.parse(readFileSync(file, "utf8"));
const variables = JSON.parse(process.env.CATALYST_SANDBOX_ENV);
delete process.env.CATALYST_SANDBOX_ENV;
await SandboxManager.initialize(config, async ({ host, port }) => {
  console.error("The sandbox refused to connect to " + host + " port " + port);
  return false;
});
const line = [...first, ...command].map((word) => "'" + word.replaceAll("'", "'\\\\''") + "'").join(" ");
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(signal, () => {});
const stdio = hasChannel ? [0, 1, 2, 3] : "inherit";
spawn(await SandboxManager.wrapWithSandbox(line), { shell: true, stdio, env: { ...process.env, ...variables } })
  .on("exit", async (code, signal) => {
    await SandboxManager.reset();
    process.exit(code ?? 128 + constants.signals[signal]);
  });`;

/** Looks for the package in the project, and then for a global install of it. */
export async function findSandboxRuntime(host: Host): Promise<Found> {
  const command = host.findProgram("srt");
  const inProject = [host.root, ...foldersAbove(host.root)].map((at) => join(at, "node_modules", PACKAGE, "dist"));
  const folder = [...inProject, ...(command ? [dirname(realPath(command))] : [])].find((one) =>
    look(join(one, "index.js")),
  );
  if (folder === undefined)
    return {
      available: false,
      message: `${PACKAGE} is not installed.`,
      guidance: `Run "npm install --global ${PACKAGE}".`,
    };
  const library = pathToFileURL(join(folder, "index.js")).href;
  const probe = `const { SandboxManager } = await import(process.argv[1]);
    const { errors } = await SandboxManager.checkDependencies();
    if (errors.length > 0) process.exit(console.error(errors.join(", ")) ?? 1);`;
  const { exitCode, stderr } = await host.spawn(process.execPath, ["--input-type=module", "--eval", probe, library]);
  if (exitCode !== 0) {
    const guidance = "Install what it lacks, and run Catalyst with Node 22 or later.";
    return { available: false, message: `${PACKAGE} does not work: ${String(stderr).trim().slice(0, 300)}`, guidance };
  }
  const backend = { prepare: async (request: Request) => prepare(host, library, dirname(folder), request) };
  return { available: true, message: `${PACKAGE}, at ${dirname(folder)}`, guidance: "", backend };
}

function prepare(host: Host, library: string, installed: string, request: Request): Launch {
  const { layout, scratch, network, env, hasChannel } = request;
  const pathsOf = (test: (layer: Layer) => boolean): string[] => layout.layers.filter(test).map(({ path }) => path);
  const literal = (paths: string[]): object[] => paths.map((path) => ({ path, literal: true }));
  const hosts = [...network.hosts, ...network.keys.map(({ address }) => parseHost(address))];
  const hasLoopback = hosts.some(({ host: name }) => isLoopback(name));
  const writable = [...pathsOf(({ access }) => access === "write"), scratch.temporary];
  // A path that is denied stays so all the way down, so a folder that holds a writable one is not.
  const holdsWritable = (path: string): boolean => writable.some((one) => one.startsWith(`${path}/`));
  const ownInXe = pathsOf(({ path }) => path.endsWith("/.xe") && holdsWritable(path)).flatMap((folder) =>
    ["playbooks", "actions", "config.yaml", "config.yml"].map((name) => join(folder, name)),
  );
  const config = {
    network: {
      allowedDomains: hosts.map(
        ({ host: name, port }) => `${name.includes(":") ? `[${name}]` : name}${port ? `:${port}` : ""}`,
      ),
      deniedDomains: [],
      allowLocalBinding: hasLoopback,
    },
    filesystem: {
      denyRead: literal(pathsOf(({ access }) => access === "none")),
      allowRead: literal([...pathsOf(({ access }) => access === "read"), ...writable, installed]),
      allowWrite: literal(writable),
      denyWrite: literal([
        ...pathsOf(({ access, why, path }) => access !== "write" && why !== "private" && !holdsWritable(path)),
        ...ownInXe,
      ]),
    },
  };
  // It has no relay, so a program gets its key itself. On Linux, the machine's loopback is only behind its proxy.
  const keys = Object.fromEntries(network.keys.map(({ variable, value }) => [variable, value]));
  const addresses = network.keys.flatMap(({ addressVariable, address }) =>
    addressVariable ? [[addressVariable, address]] : [],
  );
  const direct = hasLoopback && host.platform === "linux" ? ["NO_PROXY=", "no_proxy="] : [];
  const file = join(scratch.folder, `${randomUUID()}.json`);
  writeFileSync(
    file,
    JSON.stringify({ config, hasChannel, first: ["/usr/bin/env", `TMPDIR=${scratch.temporary}`, ...direct] }),
  );
  const { PATH = "", HOME = "" } = host.env;
  return {
    words: [process.execPath, "--input-type=module", "--eval", RUNNER, "--", library, file],
    env: {
      PATH,
      HOME,
      TMPDIR: scratch.temporary,
      CATALYST_SANDBOX_ENV: JSON.stringify({ ...env, ...keys, ...Object.fromEntries(addresses) }),
    },
    stopsLeftovers: true,
    close: () => {},
  };
}
