import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { DEFAULT_LIMITS } from "@catalyst/definition";
import { atomicWrite } from "@catalyst/persistence";
import { expect, onTestFinished } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

/** A scratch project with these files, in which actions run. */
export function project(files = {}) {
  const outer = mkdtempSync(join(tmpdir(), "catalyst-files-"));
  onTestFinished(() => rmSync(outer, { recursive: true, force: true }));
  const root = join(outer, "project");
  mkdirSync(root);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  const warnings = [];
  const context = {
    root,
    cwd: root,
    limits: DEFAULT_LIMITS,
    signal: new AbortController().signal,
    logger: { warning: (message) => warnings.push(message) },
    progress: undefined,
    writeFile: (path, content) => atomicWrite(resolve(context.cwd, path), content),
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
