import { basename, dirname, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import ts from "typescript";

/** Such an import would load while an old registry is lying about, and then fail in a fresh checkout. */
export function refuseGeneratedImport(program: ts.Program, file: string, generated: string): void {
  const checker = program.getTypeChecker();
  const reached = new Set([program.getSourceFile(file) as ts.SourceFile]);
  for (const source of reached) {
    for (const specifier of source.statements.flatMap(runtimeImportOf)) {
      if (!specifier.text.startsWith(".")) continue;
      if (stem(resolve(dirname(source.fileName), specifier.text)) === stem(generated)) {
        throw new CatalystError(
          `it imports the generated registry, in ${basename(source.fileName)}.`,
          "GeneratedImport",
          "The registry is made from the actions, so they cannot import it, even by way of index.ts.",
        );
      }
      const target = checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile);
      if (target) reached.add(target);
    }
  }
}

function runtimeImportOf(statement: ts.Statement): ts.StringLiteral[] {
  const loads =
    (ts.isImportDeclaration(statement) && !statement.importClause?.isTypeOnly) ||
    (ts.isExportDeclaration(statement) && !statement.isTypeOnly);
  return loads && statement.moduleSpecifier ? [statement.moduleSpecifier as ts.StringLiteral] : [];
}

function stem(file: string): string {
  return file.replace(/\.[jt]s$/, "");
}
