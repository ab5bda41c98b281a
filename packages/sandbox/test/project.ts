import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { commit, git, tempProject, writeFiles } from "@catalyst/test-support";
import { onTestFinished } from "vitest";

export const hasSandbox = spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-net", "true"]).status === 0;
export const KEY = "made-up-key-4711";

/** An agent's step that runs a script in each turn. */
export function shellAgent(script: string) {
  const command = [process.execPath, join(import.meta.dirname, "shell-agent.mjs"), script];
  return { agent: "Do the task.", command, tools: ["Read", "Write", "Edit", "Bash"] };
}

/** A repository with uncommitted work, whose user has a key in the home folder, the environment and `.env`. */
export function guardedProject(playbook: string | object, files = {}, env = {}) {
  const text = typeof playbook === "string" ? `name: p\n${playbook}` : JSON.stringify({ name: "p", ...playbook });
  const project = tempProject({ ".xe/playbooks/p.yaml": text }, { MADE_UP_KEY: KEY, ...env });
  git(project.root, "init", "-b", "main");
  commit(project.root, { ".gitignore": ".env\n.xe/runs\nnode_modules\n", "app.txt": "one\n", ...files });
  writeFiles(project.root, { ".env": `KEY=${KEY}\n`, "notes.txt": "mine\n" });
  writeFiles(project.env.HOME, { ".ssh/id_ed25519": KEY, "passwords.txt": KEY });
  return Object.assign(project, {
    run: (...args: string[]) => project.catalyst("run", "p", "--run-id", "r", "--json", ...args),
    outside: (name: string) => join(project.base, name),
  });
}

/** A server on loopback that answers with its name, and notes what it is sent. */
export async function loopbackServer(name: string) {
  const requests = [];
  const server = createServer((request, reply) => {
    requests.push({ url: request.url, headers: request.headers });
    reply.end(name);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { requests, address: `127.0.0.1:${server.address().port}` };
}
