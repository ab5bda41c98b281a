import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createTemplates } from "@catalyst/template";
import { scratchFolder } from "@catalyst/test-support";
import { createNodeHost } from "../src/index.js";

export function project(options = {}) {
  const root = scratchFolder();
  const host = createNodeHost({ root, env: { PATH: process.env.PATH, KEPT: "yes" }, ...options });
  const masker = createTemplates().createMasker();
  return {
    root,
    host,
    masker,
    at: (path) => join(root, path),
    bash: (script, spawnOptions?) => host.spawn("bash", ["--norc", "-c", script], spawnOptions),
    openLog: (file, onText = () => {}) => host.openOutput({ file: join(root, file), masker, onText }),
  };
}

/** Runs `body` in a Node process of its own, which has `host` and ends when nothing holds it. */
export function inOwnProcess(root, body) {
  const source = (name) => new URL(`../../${name}/src`, import.meta.url).pathname;
  const program = `import { createJiti } from "jiti";
    const jiti = createJiti(${JSON.stringify(import.meta.url)}, { alias: { "@catalyst/definition": ${JSON.stringify(source("definition"))} } });
    const { createNodeHost } = await jiti.import(${JSON.stringify(source("host"))});
    const host = createNodeHost({ root: ${JSON.stringify(root)} });
    ${body}`;
  const options = {
    cwd: new URL(".", import.meta.url),
    env: { PATH: process.env.PATH },
    encoding: "utf8",
    timeout: 100_000,
  };
  return spawnSync(process.execPath, ["--input-type=module", "--eval", program], options);
}
