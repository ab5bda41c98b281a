// Writes a report for each public entry, from its built declarations: all that it exports, and the types that those
// are made of. That of a package's main entry is its api.md.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { keepCurrent, ROOT } from "./generated-files.mjs";

/** @type {(name: string) => string} */
const distOf = (name) => join(ROOT, "packages", name, "dist").replaceAll("\\", "/");
const entries = readdirSync(join(ROOT, "packages"))
  .flatMap((name) => [
    { name, title: name, declarations: `${distOf(name)}/index.d.ts`, report: "api.md" },
    { name, title: `${name}/kit`, declarations: `${distOf(name)}/kit.d.ts`, report: "api-kit.md" },
  ])
  .filter(({ declarations }) => existsSync(declarations));
const program = ts.createProgram(
  entries.map(({ declarations }) => declarations),
  { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** @type {(symbol: ts.Symbol) => ts.Symbol} */
const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
/** @type {(node: ts.Node) => boolean} */
const isTopLevel = (node) => ts.isSourceFile(node.parent) || ts.isVariableDeclaration(node);

/** @type {(entry: (typeof entries)[number]) => string} */
function reportOf({ name, title, declarations: file }) {
  const index = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
  const exports = checker.getExportsOfModule(/** @type {ts.Symbol} */ (checker.getSymbolAtLocation(index)));
  const exported = new Set(exports.map(resolved));
  const reached = new Set(exported);
  /** @type {(node: ts.Node) => void} */
  const follow = (node) => {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const target = symbol && resolved(symbol);
    if (
      target?.declarations?.some(
        (one) => !ts.isSourceFile(one) && isTopLevel(one) && one.getSourceFile().fileName.startsWith(distOf(name)),
      )
    )
      reached.add(target);
    ts.forEachChild(node, follow);
  };
  for (const symbol of reached) for (const declaration of symbol.declarations ?? []) follow(declaration);

  /** @type {(symbol: ts.Symbol) => string[]} */
  const textOf = ({ declarations = [] }) =>
    declarations.map((node) => {
      const text = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
      return (ts.isVariableDeclaration(node) ? `const ${text};` : text.replace(/^(export )?(declare )?/, "")).replace(
        /^ *(private (?!constructor).*|#private;)\n/gm,
        "",
      );
    });
  /** @type {(symbols: ts.Symbol[]) => string} */
  const block = (symbols) =>
    `\`\`\`ts\n${symbols
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap(textOf)
      .join("\n")}\n\`\`\`\n`;
  const hidden = [...reached].filter((symbol) => !exported.has(symbol));
  const list = exports
    .map((symbol) => `\`${symbol.name}\``)
    .sort()
    .join(", ");
  const parts = [
    `# The public API of @catalyst/${title}\n`,
    "Written by `pnpm api`. A line that changes or goes may break a user.\n",
    `${list}\n`,
    block([...exported]),
  ];
  return [...parts, ...(hidden.length > 0 ? ["Not exported, but part of the above:\n", block(hidden)] : [])].join("\n");
}

keepCurrent(
  Object.fromEntries(entries.map((entry) => [`packages/${entry.name}/${entry.report}`, reportOf(entry)])),
  "pnpm api",
);
