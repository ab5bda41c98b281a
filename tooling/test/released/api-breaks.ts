import { dirname, join } from "node:path";
import ts from "typescript";

export interface Comparison {
  /** The text of each entry's `api.md` in the release. */
  reports: Record<string, string>;
  /** The file that declares each of them today. */
  entries: Record<string, string>;
  /** Types that programs get and never make, so they may gain members that are not optional. */
  onlyRead?: string[];
  /** Types that programs make and never get, so their members may come to take more. */
  onlyWritten?: string[];
}

const OPTIONS = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023 };

/**
 * Asks the compiler what a program that was written against the reports can no longer do. Each released declaration is
 * compiled with today's meaning of the names in it, so a break is reported once, where it is.
 */
export function apiBreaks({ reports, entries, onlyRead = [], onlyWritten = [] }: Comparison): string[] {
  const gone = Object.keys(reports).filter((entry) => !ts.sys.fileExists(entries[entry]));
  if (gone.length > 0) return gone.map((entry) => `${entry} is gone.`);

  const fileOf = (entry: string) => join(dirname(entries[entry]), `released-${entry}.ts`);
  const texts = new Map(Object.keys(reports).map((entry) => [fileOf(entry), moduleOf(entry, reports, entries)]));
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (file) => texts.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...texts.keys(), ...Object.values(entries)], OPTIONS, host);
  const checker = program.getTypeChecker();
  const fits = (source: ts.Type, target: ts.Type) => checker.isTypeAssignableTo(source, target);
  const typeOf = (symbol: ts.Symbol) => checker.getTypeOfSymbol(symbol);
  const isOptional = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
  const memberOf = (type: ts.Type, like: ts.Symbol) =>
    type.getProperties().find((one) => one.escapedName === like.escapedName);
  const variants = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
  const isReleased = (type: ts.Type) => texts.has(type.symbol?.declarations?.[0]?.getSourceFile().fileName);
  const changed = (path: string, was: ts.Type, now: ts.Type) =>
    `${path} was ${checker.typeToString(was)}, and is ${checker.typeToString(now)}.`;

  /** A type still fits when it has lost an optional member, though a program that names the member does not compile. */
  function lostMembers(path: string, was: ts.Type, now: ts.Type[], depth = 0): string[] {
    const today = now.flatMap(variants);
    const inner = (name: string, old: ts.Type, found: ts.Type[]) =>
      found.length === 0 ? [`${path}${name} is gone.`] : lostMembers(path + name, old, found, depth + 1);
    const signatures = (type: ts.Type) => [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const itemsOf = (type: ts.Type) => (isReleased(type) ? [] : ((type as ts.TypeReference).typeArguments ?? []));
    return variants(was).flatMap((type) => {
      if (depth > 6) return [];
      if (!isReleased(type))
        return itemsOf(type).flatMap((item) => lostMembers(path, item, today.flatMap(itemsOf), depth + 1));
      const calls = today.flatMap(signatures);
      return [
        ...type
          .getProperties()
          .flatMap((member) =>
            inner(`.${member.name}`, typeOf(member), today.flatMap((one) => memberOf(one, member) ?? []).map(typeOf)),
          ),
        ...signatures(type).flatMap((call) => [
          ...call.parameters.flatMap((parameter, index) =>
            inner(`(${index + 1})`, typeOf(parameter), calls.flatMap((one) => one.parameters[index] ?? []).map(typeOf)),
          ),
          ...inner(
            "()",
            call.getReturnType(),
            calls.map((one) => one.getReturnType()),
          ),
        ]),
      ];
    });
  }

  function breaksOfType(name: string, was: ts.Type, now: ts.Type, isMadeByPrograms: boolean): string[] {
    const lost = lostMembers(name, was, [now]);
    if (lost.length > 0) return lost;
    if (!was.isClassOrInterface() && !isReleased(was)) {
      // A union may gain variants.
      const kept = isMadeByPrograms
        ? fits(was, now)
        : variants(was).every((old) => variants(now).some((one) => fits(one, old)));
      return kept ? [] : [changed(name, was, now)];
    }
    const members = was.getProperties().flatMap((old) => {
      const [before, after] = [typeOf(old), typeOf(memberOf(now, old))];
      const readable = onlyWritten.includes(name) || fits(after, before);
      return readable && (!isMadeByPrograms || fits(before, after))
        ? []
        : [changed(`${name}.${old.name}`, before, after)];
    });
    const demanded = now.getProperties().filter((one) => isMadeByPrograms && !isOptional(one) && !memberOf(was, one));
    return [...members, ...demanded.map((one) => `${name}.${one.name} is new, and not optional.`)];
  }

  function exportsOf(file: string): Map<string, ts.Symbol> {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return new Map(
      symbols.map((one) => [one.name, one.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one]),
    );
  }

  return Object.entries(reports).flatMap(([entry, report]) => {
    const [released, today] = [exportsOf(fileOf(entry)), exportsOf(entries[entry])];
    const breaks = namesIn(report).flatMap((name) => {
      if (!today.has(name)) return [`${name} is gone.`];
      const [value, type] = [released.get(`value_${name}`), released.get(`type_${name}`)];
      const found: string[] = [];
      if (value) {
        const [was, now] = [typeOf(value), typeOf(today.get(name))];
        if (!(today.get(name).flags & ts.SymbolFlags.Value)) return [`${name} is no longer a value.`];
        found.push(...(fits(now, was) ? lostMembers(name, was, [now]) : [changed(name, was, now)]));
      }
      if (type) {
        const [was, now] = [type, released.get(`today_${name}`)].map((one) => checker.getDeclaredTypeOfSymbol(one));
        const isClass = (today.get(name).flags & ts.SymbolFlags.Class) !== 0;
        found.push(...breaksOfType(name, was, now, !isClass && !onlyRead.includes(name)));
      }
      return found;
    });
    // A released declaration that no longer compiles would fit anything.
    const errors = breaks.length > 0 ? [] : program.getSemanticDiagnostics(program.getSourceFile(fileOf(entry)));
    breaks.push(...errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")));
    return [...new Set(breaks)].map((text) => `${entry}: ${text}`);
  });
}

export function namesIn(report: string): string[] {
  return /^`\w+`.*$/m.exec(report)[0].match(/\w+/g);
}

/** Declares `value_X` and `type_X` for each released `X`, and `today_X` with the same type arguments. */
function moduleOf(entry: string, reports: Record<string, string>, entries: Record<string, string>): string {
  const [exported, hidden = ""] = [...reports[entry].matchAll(/```ts\n(.*?)```/gs)].map((match) => match[1]);
  const parse = (text: string) => ts.createSourceFile("api.d.ts", text, ts.ScriptTarget.Latest, true).statements;
  const nameOf = (node) => (node.name ?? node.declarationList.declarations[0].name).text;
  const known = new Set(parse(hidden).map(nameOf));
  const imports = [entry, ...Object.keys(reports)].flatMap((owner) =>
    namesIn(reports[owner])
      .filter((name) => !known.has(name) && known.add(name))
      .map((name) => `import { ${name} } from "${entries[owner].replace(/\.d\.ts$/, ".js")}";`),
  );
  return [
    ...imports,
    ...parse(hidden).map((node) => `declare ${node.getText()}`),
    ...parse(exported).map(restated),
    "export {};",
  ].join("\n");
}

function restated(node): string {
  if (ts.isVariableStatement(node)) return `export declare ${node.getText().replace("const ", "const value_")}`;
  const name = node.name.text;
  if (ts.isFunctionDeclaration(node)) return `export declare const value_${name}: ${functionType(node)};`;

  // A type parameter becomes a type that nothing else fits.
  const parameters: string[] = node.typeParameters?.map((one) => one.name.text) ?? [];
  const bound = (text: string) =>
    parameters.reduce((result, one) => result.replace(new RegExp(`\\b${one}\\b`, "g"), `"${one}"`), text);
  const today = bound(`export type today_${name} = ${name}${parameters.length > 0 ? `<${parameters}>` : ""};`);
  if (ts.isTypeAliasDeclaration(node)) return `${today}\nexport type type_${name} = ${bound(node.type.getText())};`;

  const isPublicConstructor = (member) =>
    ts.isConstructorDeclaration(member) && !member.getText().startsWith("private");
  const isStatic = (member) => member.getText().startsWith("static ");
  const bases = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.getText() ?? "";
  const members = node.members.filter((member) => !ts.isConstructorDeclaration(member) && !isStatic(member));
  const type = `${today}\nexport interface type_${name} ${bound(`${bases} {\n${members.map(memberText).join("\n")}\n}`)}`;
  if (!ts.isClassDeclaration(node)) return type;
  const statics = node.members.filter(isStatic).map((member) => memberText(member).replace("static ", ""));
  const constructors = node.members
    .filter(isPublicConstructor)
    .map((member) => `(new ${functionType(member, name)}) & `);
  return `${type}\nexport declare const value_${name}: ${constructors.join("")}{ ${statics.join("\n")} };`;
}

/** A method becomes a property, since the compiler lets a method's parameters narrow unnoticed. */
function memberText(member): string {
  if (!ts.isMethodSignature(member) && !ts.isMethodDeclaration(member)) return member.getText();
  return `${member.name.getText()}${member.questionToken ? "?" : ""}: ${functionType(member)};`;
}

function functionType(node, result = node.type.getText()): string {
  const generic = node.typeParameters ? `<${node.typeParameters.map((one) => one.getText())}>` : "";
  // A pattern in the place of a name does not compile where the parameter is optional.
  const parameters = node.parameters.map((one, index) =>
    ts.isIdentifier(one.name) ? one.getText() : one.getText().replace(one.name.getText(), `p${index}`),
  );
  return `${generic}(${parameters}) => ${result}`;
}
