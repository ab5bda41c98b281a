import { CatalystError, type JSONSchemaObject } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import {
  type CompletedConfig,
  Context,
  createFormatter,
  createParser,
  DEFAULT_CONFIG,
  type NodeParser,
} from "ts-json-schema-generator";
import ts from "typescript";
import { type FoundClass, SUFFIX } from "./find-classes.js";
import { declarationsOf, sourcesOf } from "./program.js";
import { eachSchema } from "./schema-walk.js";

const CONFIG: CompletedConfig = { ...DEFAULT_CONFIG, expose: "none", topRef: false, functions: "hide" };
const INTERFACES = ["PlaybookAction", "PlaybookFlow"];

/** A type, and the arguments of the generic base classes that it was found through. */
interface ConfigType {
  node: ts.Node;
  context: Context;
}

/** The JSON Schema of an action's config type, with no `$ref`. */
export function configSchemaOf(program: ts.Program, found: FoundClass): JSONSchemaObject {
  const name = found.name.replace(SUFFIX, "Config");
  const parser = strictParser(program);
  let schema: JSONSchemaObject | undefined;
  try {
    const type =
      namedType(program, name, found.node.getSourceFile()) ??
      implementedType(program.getTypeChecker(), parser, found.node, new Context());
    const definition = type && createFormatter(CONFIG).getDefinition(parser.createType(type.node, type.context));
    schema = definition && JSON.parse(JSON.stringify(definition));
  } catch (error) {
    throw new CatalystError(
      `its config type has no JSON Schema: ${messageOf(rootCause(error))}`,
      "InvalidConfigType",
      "Use types that describe JSON data, and install and build the packages that they come from.",
      error,
    );
  }
  if (!schema) {
    throw new CatalystError(
      "it has no config type.",
      "InvalidConfigType",
      `Declare \`interface ${name}\`, or add \`implements PlaybookAction<YourConfig>\` to the class.`,
    );
  }
  // With nothing exposed, a reference is left only where a type holds itself. From there on anything is accepted.
  eachSchema(schema, (inner) => delete inner.$ref);
  return schema;
}

/** Refuses a type that cannot be found, which the compiler would take as `any` and the schema as "anything". */
function strictParser(program: ts.Program): NodeParser {
  const checker = program.getTypeChecker();
  return createParser(program, CONFIG, (chain) =>
    chain.addNodeParser({
      supportsNode: (node) =>
        ts.isTypeReferenceNode(node) &&
        node.pos >= 0 &&
        declarationsOf(checker, checker.getSymbolAtLocation(node.typeName)).length === 0,
      createType: (node) => {
        throw new Error(`the type ${node.getText()} cannot be found.`);
      },
    }),
  );
}

/** Looks first at what the class's own file declares or imports, and then at the exports of the other files. */
function namedType(program: ts.Program, name: string, home: ts.SourceFile): ConfigType | undefined {
  const checker = program.getTypeChecker();
  const exported = sourcesOf(program).map((source) => {
    const module = checker.getSymbolAtLocation(source);
    return module && checker.tryGetMemberInModuleExports(name, module);
  });
  const local = checker.resolveName(name, home, ts.SymbolFlags.Type | ts.SymbolFlags.Alias, true);
  const node = [local, ...exported]
    .flatMap((symbol) => declarationsOf(checker, symbol))
    .find((declaration) => ts.isInterfaceDeclaration(declaration) || ts.isTypeAliasDeclaration(declaration));
  return node && { node, context: new Context() };
}

function implementedType(
  checker: ts.TypeChecker,
  parser: NodeParser,
  node: ts.ClassDeclaration | ts.InterfaceDeclaration,
  context: Context,
): ConfigType | undefined {
  // `implements` comes last in the source, and says more about this class than its base does.
  for (const parent of (node.heritageClauses ?? []).toReversed().flatMap(({ types }) => types)) {
    const base = declarationsOf(checker, checker.getSymbolAtLocation(parent.expression)).find(
      (declaration) => ts.isClassDeclaration(declaration) || ts.isInterfaceDeclaration(declaration),
    );
    if (INTERFACES.includes(base?.name?.text ?? parent.expression.getText())) {
      const unknown = ts.factory.createKeywordTypeNode(ts.SyntaxKind.UnknownKeyword);
      return { node: parent.typeArguments?.[0] ?? unknown, context };
    }
    if (!base) continue;
    const inner = new Context(parent);
    for (const [index, parameter] of (base.typeParameters ?? []).entries()) {
      const argument = parent.typeArguments?.[index];
      const given = argument ?? parameter.default;
      if (!given) break;
      inner.pushArgument(parser.createType(given, argument ? context : inner));
      inner.pushParameter(parameter.name.text);
    }
    const type = implementedType(checker, parser, base, inner);
    if (type) return type;
  }
  return undefined;
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}
