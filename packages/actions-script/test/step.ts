import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "@catalyst/template";
import { codeOf, scratchFolder } from "@catalyst/test-support";
import { ACTION_REGISTRY } from "../src/index.js";

const templates = createTemplates();
const ScriptAction = await ACTION_REGISTRY.script.load();

export function check(text) {
  return ScriptAction.check({ code: codeOf(text) });
}

/** Runs a script step on the real host. Gives its result, with what it read, wrote and printed. */
export async function run(text, values = {}, { cwd = scratchFolder(), limits = {}, ...config } = {}) {
  const host = createNodeHost({ env: { PATH: process.env.PATH } });
  const seen = { read: [], written: {}, printed: "" };
  const masker = templates.createMasker();
  const log = host.openOutput({ masker, onText: (_stream, output) => (seen.printed += output) });
  const context = {
    root: cwd,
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
  const result = await new ScriptAction().execute({ code: codeOf(text, values, cwd), ...config }, context);
  return { ...result, ...seen };
}
