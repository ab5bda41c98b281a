import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import {
  type Assignment,
  type Command,
  forEachChild,
  type HereDoc,
  type ParameterExpansionPart,
  type ParsedScript,
  type ParseError,
  parse,
  type SyntaxNode,
  type Word,
} from "unbash";
import { useOf } from "./commands.js";
import type { Place } from "./place.js";

const BARE: Place = { quoting: "bare" };
const ARITHMETIC: Place = { quoting: "arithmetic", rule: "integer" };
const ARITHMETIC_TESTS = new Set(["-eq", "-ne", "-lt", "-le", "-gt", "-ge"]);

/** Parses a script, and finds the place of each placeholder. Where a value goes from there is for `flow/` to follow. */
export class Survey {
  /** A value in a comment has none. */
  readonly places = new Map<Slot, Place>();
  /** Those that bash reports on reading the script. It reads backticks and here-documents only when it runs them. */
  readonly errors: ParseError[] = [];
  readonly tree: ParsedScript;
  readonly #script: MarkedScript;
  /** Their subscripts are text, not arithmetic. */
  readonly #associative = new Set<string>();
  readonly #arrays = new Set<string>();
  #backticks = 0;
  #hereDocs = 0;

  constructor(script: MarkedScript) {
    this.#script = script;
    this.tree = parse(script.text);
    this.#visit(this.tree, BARE);
    for (const slot of script.slots) {
      const line = script.text.slice(script.text.lastIndexOf("\n", slot.start) + 1, slot.start);
      if (!line.includes("#")) this.#claim(slot.marker, { ...BARE, impossible: "this place" });
    }
  }

  /** Gives `place` to the markers in `text` that nothing nearer to them has claimed. */
  #claim(text: string, place: Place): void {
    for (const slot of this.#script.slotsIn(text)) if (!this.places.has(slot)) this.places.set(slot, { ...place });
  }

  #children(node: SyntaxNode, place: Place): void {
    forEachChild(node, (child) => this.#visit(child, place));
  }

  #visit(node: SyntaxNode, place: Place): void {
    switch (node.type) {
      case "Script":
        if (this.#backticks + this.#hereDocs === 0) this.errors.push(...(node.errors ?? []));
        this.#children(node, BARE);
        break;
      case "CommandExpansion":
      case "ArithmeticCommandExpansion": {
        const backticks = node.text.startsWith("`") ? 1 : 0;
        this.#backticks += backticks;
        this.#children(node, BARE);
        this.#backticks -= backticks;
        break;
      }
      case "Command":
        this.#command(node);
        break;
      case "Assignment":
        this.#assignment(node, "");
        break;
      case "For":
      case "Select":
        this.#claim(node.name.text, { ...BARE, impossible: "the name of a loop's variable" });
        for (const word of node.wordlist ?? []) this.#listed(word, BARE);
        this.#visit(node.body, BARE);
        break;
      case "Function":
      case "Coproc":
        this.#claim(node.name?.text ?? "", { ...BARE, impossible: "the name of a function" });
        this.#children(node, BARE);
        break;
      case "CompoundList":
        this.#children(node, BARE);
        break;
      case "ArithmeticExpansion":
      case "ArithmeticCommand":
      case "ArithmeticFor":
        this.#children(node, ARITHMETIC);
        if (node.type !== "ArithmeticFor") this.#claim("body" in node ? node.body : node.text, ARITHMETIC);
        break;
      case "TestBinary":
        this.#children(node, ARITHMETIC_TESTS.has(node.operator) ? { ...BARE, rule: "integer" } : BARE);
        break;
      case "TestUnary":
        if (node.operator === "-v") this.#name(node.operand, "");
        else this.#children(node, BARE);
        break;
      case "Redirect":
        // Bash expands the word after `>&` a second time if it is not a number.
        this.#children(node, node.operator.endsWith("&") ? { ...BARE, rule: "name" } : BARE);
        break;
      case "HereDoc":
        this.#hereDoc(node, place);
        break;
      case "ParameterExpansion":
        this.#parameter(node, place);
        break;
      case "SimpleExpansion":
        this.#claim(node.text, place);
        break;
      case "DoubleQuoted":
      case "LocaleString":
        this.#children(node, { ...place, quoting: "double" });
        break;
      case "SingleQuoted":
      case "AnsiCQuoted": {
        // Inside double quotes or arithmetic, a single quote is an ordinary character.
        const quoting = node.type === "SingleQuoted" ? "single" : "ansi";
        this.#claim(node.text, place.quoting === "bare" ? { ...place, quoting } : place);
        break;
      }
      case "Word":
      case "ArithmeticWord":
      case "Literal":
      case "Glob":
      case "ExtendedGlob":
      case "BraceExpansion":
      case "HereDocBody":
        if ("parts" in node && node.parts?.length) this.#children(node, place);
        else this.#claim("text" in node ? node.text : node.value, place);
        break;
      default:
        this.#children(node, place);
    }
  }

  /** A word in a list of words, where a list value gives one for each item. */
  #listed(word: Word, place: Place): void {
    const whole = this.#script.slotsIn(word.text)[0]?.marker === word.text;
    this.#visit(word, whole ? { ...place, words: true } : place);
  }

  #command(node: Command): void {
    const { roles, attributes, inputEvaluator } = useOf(node);
    if (node.name) this.#listed(node.name, { ...BARE, namesCommand: true });
    for (const item of [...node.prefix, ...node.suffix]) {
      if (item.type === "Assignment") this.#assignment(item, attributes ?? "", attributes !== undefined);
      else if (item.type !== "Word") this.#visit(item, { ...BARE, evaluator: inputEvaluator });
      else if (roles.get(item)?.rule === "name") this.#name(item, attributes ?? "");
      else this.#listed(item, { ...BARE, ...roles.get(item) });
    }
  }

  /** A word that a builtin reads as `name`, `name[subscript]` or `name=value`. */
  #name(word: Word, attributes: string): void {
    const [, name = "", subscript = "", value] = /^([^[=]*)(\[.*?\](?=\+?=|$))?(?:\+?=(.*))?/s.exec(word.value) ?? [];
    this.#declare(name, attributes);
    const outer: Place = { ...BARE, rule: value === undefined ? "name" : undefined, inName: true };
    this.#listed(word, outer);
    for (const slot of this.#script.slotsIn(word.text)) {
      const place = this.places.get(slot);
      if (!place?.inName) continue;
      if (value?.includes(slot.marker)) place.rule = this.#arrays.has(name) ? "not-array" : undefined;
      else place.rule = subscript.includes(slot.marker) && !this.#associative.has(name) ? "integer" : "name";
    }
  }

  #declare(name: string, attributes: string): void {
    if (attributes.includes("A")) this.#associative.add(name);
    if (/[aA]/.test(attributes)) this.#arrays.add(name);
  }

  #assignment({ name, index, value }: Assignment, attributes: string, declared = false): void {
    this.#declare(name, attributes);
    this.#claim(name, declared ? { ...BARE, rule: "name" } : { ...BARE, impossible: "the name in an assignment" });
    if (index) this.#subscript(name, index);
    if (value.type === "Word") {
      this.#visit(value, declared && this.#arrays.has(name) ? { ...BARE, rule: "not-array" } : BARE);
      return;
    }
    this.#arrays.add(name);
    for (const element of value.elements) {
      this.#listed(element, BARE);
      const key = this.#associative.has(name) ? "" : (/^\[(.*)\]\+?=/s.exec(element.text)?.[1] ?? "");
      for (const slot of this.#script.slotsIn(key)) Object.assign(this.places.get(slot) ?? {}, { rule: "integer" });
    }
  }

  #subscript(name: string, index: Word): void {
    this.#visit(index, this.#associative.has(name) ? BARE : ARITHMETIC);
  }

  #parameter({ parameter, index, operation }: ParameterExpansionPart, place: Place): void {
    this.#claim(parameter, { ...place, impossible: "the name inside ${…}" });
    if (index) this.#subscript(parameter, index);
    if (!operation) return;
    if (operation.type === "Slice") this.#children(operation, ARITHMETIC);
    else if (operation.type === "Default") this.#children(operation, place);
    else {
      // A pattern needs quotes of its own, even inside double quotes.
      const pattern: Place = { ...place, quoting: "bare", rule: undefined, inQuotedReplacement: false };
      const inQuotedReplacement = place.quoting === "double" || place.inQuotedReplacement;
      const replacement = operation.type === "Replace" ? operation.replacement : undefined;
      forEachChild(operation, (child) =>
        this.#visit(child, child === replacement ? { ...pattern, inQuotedReplacement } : pattern),
      );
    }
  }

  #hereDoc(node: HereDoc, { evaluator }: Place): void {
    this.#claim(node.delimiter?.text ?? "", { ...BARE, impossible: "a here-document's delimiter" });
    if (node.delimiter?.quoted) {
      const impossible =
        this.#backticks + this.#hereDocs > 0
          ? "a quoted here-document inside backticks or another here-document"
          : undefined;
      this.#claim(node.body.text, { quoting: "literal", hereDoc: node, evaluator, impossible });
      return;
    }
    this.#hereDocs++;
    this.#visit(node.body, { quoting: "double", evaluator });
    this.#hereDocs--;
  }
}
