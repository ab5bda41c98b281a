// Writes the declarations of the named packages, or of all, into their dist folders. One program does it for all of
// them, and without checking, which takes seconds where a compiler for each takes minutes.
import { existsSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const root = fileURLToPath(new URL("..", import.meta.url));
const named = process.argv.slice(2);
const names = named.length > 0 ? named : readdirSync(join(root, "packages")).filter((name) => name !== "test-support");
const entries = names
  .flatMap((name) => ["index.ts", "internal.ts", "kit.ts"].map((entry) => join(root, "packages", name, "src", entry)))
  .filter((file) => existsSync(file));

const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const emitting = {
  noEmit: false,
  noCheck: true,
  stripInternal: true,
  declaration: true,
  emitDeclarationOnly: true,
  allowJs: false,
  checkJs: false,
};
const program = ts.createProgram(entries, { ...options, ...emitting });
const { diagnostics } = program.emit(undefined, (file, text) => {
  const inPackages = file.slice(root.length).split(/[\\/]/);
  ts.sys.writeFile(root + inPackages.with(2, "dist").join(sep), text);
});
for (const { file, messageText } of diagnostics)
  console.error(`${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
process.exit(diagnostics.length > 0 ? 1 : 0);
