#!/usr/bin/env node
// Runs the bundled CLI from V8's code cache. This folder is CommonJS, since Node's ES module loader is slow to start.
const { closeSync, mkdirSync, openSync, readdirSync, readSync, renameSync, rmSync, writeFileSync } = require("node:fs");
const { join, sep } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const dist = join(__dirname, "..", "dist");
const entry = join(dist, "index.js");
// A cache holds only the functions that have run, so the commands that are called most have their own.
const command = ["run", "guide", "resume"].includes(process.argv[2]) ? process.argv[2] : "other";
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

/** Each writes one script's cache into a folder. */
const saves = [];
// Only a typical call makes a good cache, and a what-if promises to write nothing.
const isTypical = !process.argv.includes("--help") && !process.argv.includes("--what-if");
process.once("exit", (code) => isTypical && (code === 0 || code === 3) && saves.forEach(inAnyFolder));

let buffer = Buffer.allocUnsafeSlow(1 << 20);

/** The bytes hold until the next call. One buffer serves all files, since fresh memory is slow to touch. */
function bytesOf(file) {
  const descriptor = openSync(file, "r");
  try {
    for (let size = 0; ; ) {
      if (size === buffer.length) buffer = Buffer.concat([buffer], size * 2);
      const count = readSync(descriptor, buffer, size, buffer.length - size, size);
      if (count === 0) return buffer.subarray(0, size);
      size += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

function compile(name) {
  const filename = `${dist}${sep}bundle${sep}${name}`;
  const source = bytesOf(filename).toString();
  const version = source.slice(2, 18);
  const cache = `${version}-${process.version}-${process.arch}-${command}-${name.slice(0, -".cjs".length)}`;
  const cachedData = inAnyFolder((folder) => bytesOf(`${folder}${sep}${cache}`));
  const script = new Script(source, { filename, cachedData });
  if (cachedData && !script.cachedDataRejected) return script;

  saves.push((folder) => {
    const draft = join(folder, `${cache}.${process.pid}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, join(folder, cache));
    for (const file of readdirSync(folder)) if (!file.startsWith(version)) rmSync(join(folder, file), { force: true });
  });
  return script;
}

const loaded = new Map();

function load(name) {
  if (!loaded.has(name)) {
    const own = { exports: {} };
    loaded.set(name, own);
    compile(name).runInThisContext()(own, own.exports, requireLate, importFrom, require.resolve, entry);
  }
  return loaded.get(name).exports;
}

/** `@catalyst/name specifier` is an import as that package would make it. */
function importFrom(specifier) {
  const [, sibling, inner] = /^(@catalyst\/\S+) (.+)$/.exec(specifier) ?? [];
  if (!sibling) return import(specifier);
  return import(pathToFileURL(module.constructor.createRequire(require.resolve(sibling)).resolve(inner)).href);
}

/** Most commands import these, and never call them. */
const ON_FIRST_USE =
  /^later:|^node:(child_process|crypto|fs\/promises|net|os|readline|stream\/consumers|string_decoder|timers\/promises)$/;

function requireLate(specifier) {
  if (specifier.startsWith("./")) return load(specifier.slice("./".length));
  if (specifier === "node:module") return module.constructor;
  if (!ON_FIRST_USE.test(specifier)) return require(specifier);
  let exports;
  const get = (_, key) => {
    exports ??= specifier.startsWith("later:") ? load(specifier.slice("later:".length)) : require(specifier);
    return exports[key];
  };
  return new Proxy({}, { get });
}

load("main.cjs");
