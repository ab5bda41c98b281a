import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../folder.js";

const AS_ROOT = process.getuid?.() === 0;
const UNSHARE = AS_ROOT ? ["--net"] : ["--map-root-user", "--net"];
const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;

/** It keeps the namespace alive, and passes each port that it is told of to a Unix socket. */
const BRIDGE = `
const net = require("node:net");
process.on("message", ({ port, path }) =>
  net.createServer((near) => {
    const far = net.connect(path);
    for (const [from, to] of [[near, far], [far, near]]) from.on("error", () => to.destroy()).pipe(to);
  }).listen(port, "127.0.0.1", () => process.send("listening")));
process.on("disconnect", () => process.exit());
process.send("ready");
`;

export const canIsolate = () =>
  spawnSync("unshare", [...UNSHARE, "ip", "link", "set", "lo", "up"], { env: { PATH } }).status === 0;

/** A network that has only loopback. Run a command `under` it, and `admit` each of the test's servers that it may reach. */
export async function loopbackOnly() {
  const folder = scratchFolder();
  const command = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", process.execPath, "-e", BRIDGE];
  const holder = spawn("unshare", [...UNSHARE, ...command], {
    env: { PATH },
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  onTestFinished(() => void holder.kill());
  await once(holder, "message");
  return {
    under: ["nsenter", `--target=${holder.pid}`, "--net", ...(AS_ROOT ? [] : ["--user", "--preserve-credentials"])],
    async admit(port: number) {
      const path = join(folder, String(port));
      const server = createServer((near) => {
        const far = connect(port, "127.0.0.1");
        near.on("error", () => far.destroy()).pipe(far);
        far.on("error", () => near.destroy()).pipe(near);
      });
      onTestFinished(() => void server.close());
      await once(server.listen(path), "listening");
      holder.send({ port, path });
      await once(holder, "message");
    },
  };
}
