import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { scratchFolder, writeFiles } from "@catalyst/test-support";
import { expect } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

/** A scratch project with these files, in which actions run. */
export function project(files = {}) {
  const root = join(scratchFolder(), "project");
  mkdirSync(root);
  writeFiles(root, files);
  const warnings = [];
  const context = {
    root,
    cwd: root,
    limits: DEFAULT_LIMITS,
    signal: new AbortController().signal,
    logger: { warning: (message) => warnings.push(message) },
    progress: undefined,
    writeFile: (path, content) => createNodeHost({ root, env: {} }).files.write(resolve(context.cwd, path), content),
    async recordProgress(progress) {
      context.progress = progress;
    },
  };
  async function call(name, config, method = "execute") {
    expect(ACTION_REGISTRY[name].validate(config)).toBe(true);
    return new (await ACTION_REGISTRY[name].load())()[method](config, context);
  }
  return {
    root,
    context,
    warnings,
    call,
    run: async (name, config) => (await call(name, config)).value,
    read: (name, encoding = "utf8") => readFileSync(join(root, name), encoding),
  };
}
