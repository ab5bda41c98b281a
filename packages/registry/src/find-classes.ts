import ts from "typescript";
import { declarationsOf, sourcesOf } from "./program.js";

export interface FoundClass {
  name: string;
  exportName: string;
  file: string;
  node: ts.ClassDeclaration;
  description: string;
  /** Absent for a class that can be neither. */
  kind?: "effect" | "flow";
}

export const SUFFIX = /(Action|Flow)$/;

/** Every exported class that is not abstract and whose name ends in `Action` or `Flow`, in the file that defines it. */
export function findClasses(program: ts.Program): FoundClass[] {
  const checker = program.getTypeChecker();
  const found = new Map<ts.Node, FoundClass>();
  for (const source of sourcesOf(program)) {
    const module = checker.getSymbolAtLocation(source);
    if (!module || source.isDeclarationFile) continue;
    for (const exported of checker.getExportsOfModule(module)) {
      const node = declarationsOf(checker, exported).find(ts.isClassDeclaration);
      if (!node?.name || node.getSourceFile() !== source || !SUFFIX.test(node.name.text)) continue;
      if (ts.getCombinedModifierFlags(node) & (ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient)) continue;
      const instance = checker.getTypeAtLocation(node);
      const comment = ts.displayPartsToString(instance.symbol.getDocumentationComment(checker));
      found.set(node, {
        name: node.name.text,
        exportName: exported.name,
        file: source.fileName,
        node,
        description: comment.replaceAll("\r", "").replace(/(?<=[^\n])\n(?=[^\n*-])/g, " "),
        kind: instance.getProperty("execute") ? "effect" : instance.getProperty("run") ? "flow" : undefined,
      });
    }
  }
  return [...found.values()];
}
