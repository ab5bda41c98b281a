import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "@catalyst/template";
import { cleanEnv, codeOf, scratchFolder } from "@catalyst/test-support";
import { ACTION_REGISTRY } from "../src/index.js";

const templates = createTemplates();

/** Whether the bash on the PATH is 3.2, as on macOS. */
export const IS_BASH_3 = spawnSync("bash", ["-c", "[ $BASH_VERSINFO = 3 ]"], { stdio: "ignore" }).status === 0;

/** For a table of cases: leaves out, on bash 3.2, the scripts that it cannot run from a file either. */
export function runsHere(row: string | unknown[]) {
  const script = String([row].flat()[0]);
  return !IS_BASH_3 || !/declare -[An]|(\[|test) -v|-v "a\[|@P|\(\( "/.test(script);
}

/** An empty project in which steps of one action run on the real host. */
export function project(action) {
  const root = scratchFolder();
  const quiet = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const host = createNodeHost({ root, env: cleanEnv({ LANG: "C.UTF-8", ...quiet }) });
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
