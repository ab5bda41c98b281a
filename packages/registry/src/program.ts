import { join, relative } from "node:path";
import { CatalystError } from "@catalyst/definition";
import ts from "typescript";

const DEFAULT_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};
const NOT_SOURCE = ["generated", "**/node_modules", "**/*.test.*", "**/*.spec.*"];
const NO_INPUTS = 18003;

/** Parses the TypeScript under `src/`. Types are not checked: that is the package's own build's job. */
export function openProgram(root: string): ts.Program {
  const source = join(root, "src");
  if (!ts.sys.directoryExists(source)) {
    throw new CatalystError(
      `There is no src folder in ${root}.`,
      "NoSource",
      "Run this in an action package's folder.",
    );
  }
  const files = ts.sys.readDirectory(source, [".ts", ".mts"], NOT_SOURCE).sort();
  const program = ts.createProgram(files, { ...optionsOf(root), strictNullChecks: true, noEmit: true });
  for (const file of files) {
    const [mistake] = program.getSyntacticDiagnostics(program.getSourceFile(file));
    if (mistake) throw failure(root, mistake);
  }
  return program;
}

function optionsOf(root: string): ts.CompilerOptions {
  const file = join(root, "tsconfig.json");
  if (!ts.sys.fileExists(file)) return DEFAULT_OPTIONS;
  const { config, error } = ts.readConfigFile(file, ts.sys.readFile);
  if (error) throw failure(root, error);
  const { options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root, undefined, file);
  const mistake = errors.find(({ code }) => code !== NO_INPUTS);
  if (mistake) throw failure(root, mistake);
  return options.module === undefined ? { ...DEFAULT_OPTIONS, ...options } : options;
}

function failure(root: string, { file, start, messageText }: ts.Diagnostic): CatalystError {
  const line = file?.getLineAndCharacterOfPosition(start ?? 0).line ?? 0;
  const place = file ? `${relative(root, file.fileName)}:${line + 1}` : "tsconfig.json";
  return new CatalystError(`${place}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`, "InvalidSource");
}

/** The files under `src/`, in the order of their names. */
export function sourcesOf(program: ts.Program): ts.SourceFile[] {
  return program.getRootFileNames().flatMap((name) => program.getSourceFile(name) ?? []);
}

/** What a symbol stands for, through any imports and exports. */
export function declarationsOf(checker: ts.TypeChecker, symbol: ts.Symbol | undefined): ts.Declaration[] {
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return target?.declarations ?? [];
}
