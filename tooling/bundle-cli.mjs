// Bundles the command into scripts that V8 can cache, which ES modules cannot be. esbuild resolves and compiles, and
// Rollup, which can be told where to cut, makes the scripts. docs/performance.md says what each measure here saves.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { rollup } from "rollup";

const cli = fileURLToPath(new URL("../packages/cli", import.meta.url));
/** What few commands need. It is loaded from where it is installed. */
const SELDOM = [
  "@catalyst/project/internal",
  "@catalyst/mcp",
  "@catalyst/serve",
  "@catalyst/temporal",
  "@catalyst/testing",
  "@catalyst/triggers",
  "@catalyst/ui",
];
/** A sibling imports these late, and they are loaded from where that sibling is installed. */
const LARGE_LIBRARIES = ["ajv", "dotenv", "execa", "handlebars", "jiti", "js-yaml", "papaparse", "undici"];
/** Of these packages, only the registry is bundled. */
const HEAVY = ["actions-ai", "actions-github", "actions-git"];
/** The modules, with all that they import, that go into one script for a command that must start quickly. */
const QUICK = {
  run: /commands\/run\.ts$|engine\/dist\/(?!reads-)|\/bash-action-/,
  guide: /commands\/guide\.ts$|guided\/dist\/guide-/,
};
/** Bytes. */
const WORTH_A_SCRIPT = 4000;
/** Nearly every run needs its validators. */
const ALWAYS_NEEDED = "actions-bash";

/** @type {(file: string) => string} */
const packageOf = (file) => /[\\/]packages[\\/]([\w-]+)[\\/]dist[\\/][^\\/]+$/.exec(file)?.[1] ?? "";

/** Imported at the start, but read only on first use, since most runs never call them. @type {Map<string, import("esbuild").StdinOptions>} */
const onFirstUse = new Map();

/** @type {import("esbuild").Plugin} */
const siblings = {
  name: "siblings",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./ }, ({ path, importer, kind, resolveDir }) => {
      const name = packageOf(importer);
      const apart = name && /^\.\/(validators|expressions)\.js$/.exec(path)?.[1];
      if (apart && name !== ALWAYS_NEEDED && statSync(join(resolveDir, path)).size > WORTH_A_SCRIPT) {
        const script = `${name}-${apart}`;
        onFirstUse.set(script, { contents: `export * from "${path}";`, resolveDir });
        return { path: `later:${script}.cjs`, external: true };
      }
      if (kind !== "dynamic-import" || path.startsWith("node:")) return undefined;
      return HEAVY.includes(name) || LARGE_LIBRARIES.includes(path)
        ? { path: `@catalyst/${name} ${path}`, external: true }
        : undefined;
    });
    onLoad({ filter: /[\\/]dist[\\/][^\\/]+\.js$/ }, ({ path }) => {
      const name = packageOf(path);
      return name
        ? { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", `__fileOf("@catalyst/${name}")`) }
        : undefined;
    });
  },
};

/** @type {import("esbuild").BuildOptions & {write: false}} */
const COMPILING = { bundle: true, write: false, platform: "node", target: "node20", legalComments: "inline" };

const { outputFiles, metafile } = await build({
  ...COMPILING,
  metafile: true,
  entryPoints: [join(cli, "src", "main.ts")],
  format: "esm",
  splitting: true,
  outdir: "modules",
  external: SELDOM,
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  logOverride: { "ignored-bare-import": "silent" },
  // It only ever goes to `createRequire`, which takes a path as well, and is quicker with one.
  define: { "import.meta.url": "__file" },
  plugins: [siblings],
});
const modules = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));

/** What both quick commands need goes with the start. @type {import("rollup").GetManualChunk} */
function scriptOf(id, { getModuleInfo }) {
  /** @type {(pattern: RegExp) => boolean} */
  const isNeededBy = (pattern) => {
    const entries = Object.entries(metafile.outputs).filter(([, { entryPoint = "" }]) => pattern.test(entryPoint));
    const reached = new Set(entries.map(([path]) => basename(path)));
    for (const name of reached) for (const imported of getModuleInfo(name)?.importedIds ?? []) reached.add(imported);
    return reached.has(id);
  };
  const [command, other] = Object.entries(QUICK).filter(([, pattern]) => isNeededBy(pattern));
  return other || isNeededBy(/src\/main\.ts$/) ? "main" : command?.[0];
}

const linked = await rollup({
  input: "main.js",
  external: (id) => !modules.has(id.replace(/^\.\//, "")),
  onwarn: (warning, warn) => warning.code === "UNUSED_EXTERNAL_IMPORT" || warn(warning),
  preserveEntrySignatures: false,
  plugins: [
    {
      name: "compiled",
      resolveId: (id) => basename(id),
      load: (id) => modules.get(id),
      // A cached script cannot import by itself, so the bin lends it a function that does.
      renderDynamicImport: ({ targetChunk }) => (targetChunk ? null : { left: "__import(", right: ")" }),
    },
  ],
});
const { output } = await linked.generate({
  format: "cjs",
  entryFileNames: "[name].cjs",
  chunkFileNames: "[name].cjs",
  manualChunks: scriptOf,
  externalLiveBindings: false,
  hoistTransitiveImports: false,
  generatedCode: { preset: "es2015", symbols: false },
});
const scripts = new Map(output.flatMap((file) => (file.type === "chunk" ? [[file.fileName, file.code]] : [])));
for (const [name, stdin] of onFirstUse) {
  const built = await build({ ...COMPILING, stdin, format: "cjs" });
  scripts.set(`${name}.cjs`, built.outputFiles[0]?.text ?? "");
}

const hash = createHash("sha256");
for (const name of [...scripts.keys()].sort()) hash.update(scripts.get(name) ?? "");
const version = hash.digest("hex").slice(0, 16);
const folder = join(cli, "dist", "bundle");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, text] of scripts) {
  // With no format, the names at the top level stay, for the stack traces of `--debug`.
  const { code } = await transform(text, {
    target: "node20",
    minify: true,
    legalComments: "eof",
  });
  writeFileSync(
    join(folder, name),
    `/*${version}*/(function(module,exports,require,__import,__fileOf,__file){${code}\n})\n`,
  );
}
