import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "@catalyst/template";
import { onTestFinished } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

const templates = createTemplates();
const ScriptAction = await ACTION_REGISTRY.script.load();

function partsOf(text, bind) {
  const toPart = (segment) =>
    segment.kind === "text" ? { text: segment.text } : { source: segment.source, raw: segment.raw, ...bind(segment) };
  return { parts: templates.scan(text).map(toPart) };
}

export function check(text) {
  return ScriptAction.check({ code: partsOf(text, () => ({})) });
}

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-script-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a script step on the real host. Gives its result, with what it read, wrote and printed. */
export async function run(text, values = {}, { cwd = scratchFolder(), limits = {}, ...config } = {}) {
  const host = createNodeHost({ env: { PATH: process.env.PATH } });
  const seen = { read: [], written: {}, printed: "" };
  const masker = templates.createMasker();
  const log = host.openOutput({ masker, onText: (_stream, output) => (seen.printed += output) });
  const scope = {
    has: (name) => name in values,
    get: (name) => values[name],
    pathOf: (_protocol, path) => join(cwd, path),
  };
  const context = {
    limits: { ...DEFAULT_LIMITS, ...limits },
    secrets: masker,
    variables: {
      get(name) {
        seen.read.push(name);
        return values[name];
      },
      set: (name, value) => (seen.written[name] = value),
    },
    spawn: (command, args, options) => host.spawn(command, args, { cwd, log, ...options }),
  };
  const code = partsOf(text, (placeholder) => ({ value: placeholder.evaluate(scope) }));
  const result = await new ScriptAction().execute({ code, ...config }, context);
  return { ...result, ...seen };
}
