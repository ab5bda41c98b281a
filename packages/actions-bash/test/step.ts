import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "@catalyst/template";
import { onTestFinished } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

const templates = createTemplates();

/** Code as the engine gives it: with values for a run, and without them for a check. */
export function codeOf(text, values?) {
  const scope = {
    has: (name) => name in values,
    get: (name) => values[name],
    names: () => Object.keys(values),
    pathOf: (_protocol, path) => join(values.folder, path),
  };
  const parts = templates.scan(text).map((segment) => {
    if (segment.kind === "text") return { text: segment.text };
    return { source: segment.source, raw: segment.raw, ...(values && { value: segment.evaluate(scope) }) };
  });
  return { parts };
}

/** An empty project in which steps of one action run on the real host. */
export function project(action) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-shell-")));
  const home = mkdtempSync(join(tmpdir(), "catalyst-home-"));
  onTestFinished(() => {
    for (const folder of [root, home]) rmSync(folder, { recursive: true, force: true });
  });
  const quiet = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const host = createNodeHost({ root, env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", ...quiet } });
  const masker = templates.createMasker();

  async function run(text, values = {}, { cwd = ".", spawn = {}, ...config } = {}) {
    const context = {
      cwd: join(root, cwd),
      limits: DEFAULT_LIMITS,
      secrets: masker,
      spawn: (command, args, options) => host.spawn(command, args, { cwd, ...options, ...spawn }),
    };
    const Action = await ACTION_REGISTRY[action].load();
    return new Action().execute({ code: codeOf(text, values), ...config }, context);
  }

  return {
    root,
    masker,
    run,
    files: () => readdirSync(root),
    async stdout(text, values?, config?) {
      const { value, error } = await run(text, values, config);
      if (error) throw error;
      return value.stdout;
    },
  };
}

export async function check(action, text) {
  return (await ACTION_REGISTRY[action].load()).check({ code: codeOf(text) });
}
