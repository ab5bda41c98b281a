// Bundles what most commands need into one script, which V8 can cache. Loading the same code as separate modules takes
// longer than all the rest of a short run.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import ts from "typescript";

const cli = fileURLToPath(new URL("../packages/cli", import.meta.url));
/** Libraries and packages that few commands need. They are loaded from where they are installed. */
const SELDOM = [
  "ajv",
  "dotenv",
  "jiti",
  "jsonc-parser",
  "@catalyst/mcp",
  "@catalyst/temporal",
  "@catalyst/testing",
  "@catalyst/ui",
];
/** Of these, only the registry is bundled. */
const HEAVY = ["actions-ai", "actions-github", "actions-git"];

/** @type {(file: string) => string | undefined} */
const packageOf = (file) => /[\\/]packages[\\/]([\w-]+)[\\/]dist[\\/][^\\/]+$/.exec(file)?.[1];

/** @type {import("esbuild").Plugin} */
const siblings = {
  name: "siblings",
  setup({ onResolve, onLoad }) {
    // acorn builds its tables as it loads, and most playbooks have no expression for it to parse.
    onResolve({ filter: /^acorn$/, namespace: "file" }, ({ resolveDir }) => ({
      path: "acorn",
      namespace: "late",
      pluginData: resolveDir,
    }));
    onLoad({ filter: /./, namespace: "late" }, ({ pluginData: resolveDir }) => {
      const names = Object.keys(createRequire(join(resolveDir, "index.js"))("acorn"));
      const getters = names.map((name) => `get ${name}() { return require("acorn").${name}; }`);
      return { contents: `module.exports = { ${getters.join(", ")} };`, resolveDir };
    });
    onResolve({ filter: /./ }, ({ path, importer, kind }) => {
      const name = packageOf(importer) ?? "";
      if (!(HEAVY.includes(name) || path === "handlebars") || kind !== "dynamic-import" || path.startsWith("node:"))
        return undefined;
      return { path: `@catalyst/${name} ${path.startsWith(".") ? `./${basename(path)}` : path}`, external: true };
    });
    onLoad({ filter: /[\\/]dist[\\/][^\\/]+\.js$/ }, ({ path }) => {
      const name = packageOf(path);
      return name
        ? { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", `__urlOf("@catalyst/${name}")`) }
        : undefined;
    });
  },
};

const { outputFiles } = await build({
  entryPoints: [join(cli, "src", "main.ts")],
  bundle: true,
  write: false,
  platform: "node",
  target: "node20",
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "eof",
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  logOverride: { "ignored-bare-import": "silent" },
  external: SELDOM,
  define: { "import.meta.url": "__url" },
  plugins: [siblings],
});

// A cached script cannot import by itself, so the bin lends it a function that does.
const code = outputFiles[0]?.text ?? "";
const source = ts.createSourceFile("bundle.js", code, ts.ScriptTarget.Latest);
/** @type {number[]} */
const imports = [];
/** @type {(node: ts.Node) => void} */
const visit = (node) => {
  if (node.kind === ts.SyntaxKind.ImportKeyword) imports.push(node.getStart(source));
  ts.forEachChild(node, visit);
};
visit(source);
const body = [0, ...imports].map((start, at) => code.slice(start, imports[at])).join("__");
const hash = createHash("sha256").update(body).digest("hex").slice(0, 16);
// All in ASCII, so that it can be read without decoding.
const ascii = body.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
writeFileSync(join(cli, "dist", "bundle.cjs"), `/*${hash}*/(function(require,__import,__urlOf,__url){${ascii}\n})\n`);
