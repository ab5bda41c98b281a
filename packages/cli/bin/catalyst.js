#!/usr/bin/env node
// Runs the bundled CLI from V8's code cache. This folder is CommonJS, since Node's ES module loader is slow to start.
const { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const { createRequire } = module.constructor;
const filename = join(__dirname, "..", "dist", "bundle.cjs");
const source = readFileSync(filename, "latin1");

// A cache holds only the functions that have run, so the commands that are called most have their own.
const command = ["run", "guide", "resume"].includes(process.argv[2]) ? process.argv[2] : "other";
const version = source.slice(2, 18);
const name = `${version}-${process.version}-${process.arch}-${command}`;
const { XDG_CACHE_HOME, HOME, LOCALAPPDATA } = process.env;
const personal = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
const folders = [join(__dirname, "..", ".cache"), ...(personal ? [join(personal, "catalyst")] : [])];

/** The first result of `work` on a folder where it does not throw. A cache is never needed. */
function inAnyFolder(work) {
  for (const folder of folders) {
    try {
      return work(folder);
    } catch {}
  }
}

const cachedData = inAnyFolder((folder) => readFileSync(join(folder, name)));
const script = new Script(source, { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  const save = (folder) => {
    const draft = join(folder, `${name}.${process.pid}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, join(folder, name));
    for (const file of readdirSync(folder)) if (!file.startsWith(version)) rmSync(join(folder, file), { force: true });
  };
  process.once("exit", (code) => (code === 0 || code === 3) && !process.argv.includes("--help") && inAnyFolder(save));
}

const urlOf = (sibling) => pathToFileURL(require.resolve(sibling)).href;

/** `@catalyst/name specifier` is an import as that package would make it. */
function importFrom(specifier) {
  const [, sibling, inner] = /^(@catalyst\/\S+) (.+)$/.exec(specifier) ?? [];
  if (!sibling) return import(specifier);
  return import(pathToFileURL(createRequire(fileURLToPath(urlOf(sibling))).resolve(inner)).href);
}

/** Most commands import these, and never call them. */
const ON_FIRST_USE = /^node:(child_process|crypto|fs\/promises|readline|stream\/consumers|timers\/promises)$/;

function requireLate(specifier) {
  if (specifier === "node:module") return module.constructor;
  return ON_FIRST_USE.test(specifier)
    ? new Proxy({}, { get: (_, key) => require(specifier)[key] })
    : require(specifier);
}

script.runInThisContext()(requireLate, importFrom, urlOf, pathToFileURL(filename).href);
