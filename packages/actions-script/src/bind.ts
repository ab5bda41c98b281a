import type { ConfigProblem } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import { messageOf } from "@catalyst/definition/kit";
import { type AnyNode, type Literal, parse } from "acorn";
import { compiles } from "./compiles.js";

export const OPENING = "async function script() {";

interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * The runner makes each marker a global that holds the value, and `<marker>text` one that holds its text. This rewrites
 * the strings, templates, patterns and keys that hold a marker to read those. No value becomes part of the script.
 */
export function bind(script: MarkedScript): { text: string; problem?: ConfigProblem } {
  const source = `${OPENING}${script.text}\n}`;
  const slotsIn = ({ start, end }: { start: number; end: number }): Slot[] =>
    script.slots.filter((slot) => slot.start + OPENING.length >= start && slot.start + OPENING.length < end);
  const edits: Edit[] = [];
  let misplaced: Slot | undefined;

  function visit(node: AnyNode, parent?: AnyNode): void {
    const slots = slotsIn(node);
    if (slots.length === 0) return;
    const { start, end } = node;
    const role = parent && roleOf(node, parent);
    const replace = (text: string): void => {
      if (role === "member") edits.push({ ...dotBefore(node), text: "" });
      edits.push({ start, end, text: role ? `[${text}]` : text });
    };
    const dotBefore = (property: AnyNode): { start: number; end: number } => {
      const dot = source.lastIndexOf(".", property.start);
      return { start: dot, end: source[dot - 1] === "?" ? dot : dot + 1 };
    };

    if (node.type === "Literal") replace(expressionFor(node, slots));
    else if (node.type === "TemplateElement")
      edits.push({ start, end, text: interpolate(source.slice(start, end), slots) });
    else if (node.type === "Identifier" || node.type === "PrivateIdentifier") {
      const whole = node.name === slots[0]?.marker && node.type === "Identifier";
      if (role && node.type === "Identifier") replace(concatenation(node.name, slots));
      else if (!whole || (parent && declares(parent, node))) misplaced ??= slots[0];
    } else if (node.type === "Property" && node.shorthand) misplaced ??= slots[0];
    else for (const child of childrenOf(node)) visit(child, node);
  }

  try {
    const { body } = parse(source, { ecmaVersion: "latest" });
    const [wrapper, extra] = body as [AnyNode, AnyNode?];
    if (extra) throw Object.assign(new SyntaxError("Unexpected token"), { pos: wrapper.end - 1 });
    visit(wrapper);
  } catch (error) {
    const position = ((error as { pos?: number }).pos ?? 0) - OPENING.length;
    return { text: "", problem: syntaxProblem(messageOf(error).replace(/ \(\d+:\d+\)$/, ""), position, script) };
  }
  if (misplaced) {
    const message = `${misplaced.source} stands in a name, where a value cannot.`;
    const guidance = "Use it as a value or as a key. To paste it as code, write ${{ raw(…) }}.";
    return { text: "", problem: { code: "ScriptSyntaxError", message, guidance, at: ["code"], part: misplaced.part } };
  }

  let text = "";
  let position = OPENING.length;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    text += source.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  text += source.slice(position, -"\n}".length);
  return compiles(text)
    ? { text }
    : { text, problem: syntaxProblem(`Node ${process.version} cannot read it`, 0, script) };
}

export function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((value): value is AnyNode => typeof value?.type === "string");
}

/** A name after a dot and a key in a map must both move into brackets. */
function roleOf(node: AnyNode, parent: AnyNode): "member" | "key" | undefined {
  if (!("computed" in parent) || parent.computed) return undefined;
  if (parent.type === "MemberExpression") return parent.property === node ? "member" : undefined;
  return parent.key === node ? "key" : undefined;
}

function declares(parent: AnyNode, node: AnyNode): boolean {
  return ("id" in parent && parent.id === node) || (parent.type === "AssignmentExpression" && parent.left === node);
}

function expressionFor({ regex, value }: Literal, slots: Slot[]): string {
  if (!regex) return concatenation(String(value), slots);
  const literally = String.raw`.replace(/[^\w\x80-\uffff]/g, (c) => "\\x" + c.charCodeAt(0).toString(16).padStart(2, "0"))`;
  return `new RegExp(${concatenation(regex.pattern, slots, literally)}, "${regex.flags}")`;
}

/** Begins with a string and no bracket, so that it cannot join the statement on the line before. */
function concatenation(text: string, slots: Slot[], suffix = ""): string {
  const pieces: string[] = [];
  let rest = text;
  for (const { marker } of slots) {
    const at = rest.indexOf(marker);
    pieces.push(JSON.stringify(rest.slice(0, at)), `${marker}text${suffix}`);
    rest = rest.slice(at + marker.length);
  }
  return `"".concat(${[...pieces, JSON.stringify(rest)].join(", ")})`;
}

function interpolate(raw: string, slots: Slot[]): string {
  return slots.reduce(
    // A lone backslash just before the placeholder would escape the reference. It stays as text.
    (text, { marker }) =>
      text.replace(
        new RegExp(`(\\\\*)${marker}`),
        (_found, slashes: string) => `${slashes}${slashes.length % 2 ? "\\" : ""}\${${marker}text}`,
      ),
    raw,
  );
}

function syntaxProblem(reason: string, position: number, { text, locate }: MarkedScript): ConfigProblem {
  const place = locate(position);
  const line = text.slice(0, Math.max(0, Math.min(position, text.trimEnd().length - 1))).split("\n").length;
  return {
    code: "ScriptSyntaxError",
    message: `The script is not valid JavaScript: ${reason}, on its line ${line}.`,
    guidance: "Write the body of an async function. Load a module with require() or await import().",
    at: ["code"],
    ...place,
    ...(place.offset !== undefined && { length: 1 }),
  };
}
