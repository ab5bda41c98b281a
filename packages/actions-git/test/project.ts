import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { git, publish, scratchFolder, writeFiles } from "@catalyst/test-support";
import { ACTION_REGISTRY } from "../src/index.js";

/** A checkout, its remote and another clone of that, with git steps that run on the real host. */
export function setUp() {
  const base = scratchFolder();
  const [root, bare, other] = ["project", "acme/app.git", "other"].map((name) => join(base, name));
  publish(root, bare);
  git(base, "clone", bare, other);
  // Submodules here are folders, which git refuses unless it is told.
  writeFiles(base, { ".gitconfig": '[protocol "file"]\nallow = always\n' });
  const env = { PATH: process.env.PATH, HOME: base, GIT_CONFIG_NOSYSTEM: "1", GITHUB_SERVER_URL: `file://${base}` };
  const host = createNodeHost({ root, env });
  const said = { warnings: [], output: "" };
  const log = { write: (_stream, data) => (said.output += data), fileOf: () => undefined };
  const step = (name, config, cwd = root) => {
    const context = {
      cwd,
      env,
      signal: new AbortController().signal,
      logger: { info() {}, warning: (message) => said.warnings.push(message) },
      spawn: (command, args, options) => host.spawn(command, args, { ...options, log }),
      progress: undefined,
      recordProgress: async (progress) => void Object.assign(context, { progress }),
    };
    const call = (method) => async () =>
      (await new (await ACTION_REGISTRY[name].load())()[method](config, context))?.value;
    return { execute: call("execute"), recover: call("recover") };
  };
  return {
    base,
    root,
    bare,
    other,
    env,
    said,
    step,
    run: (name, config = {}, cwd = root) => step(name, config, cwd).execute(),
  };
}
