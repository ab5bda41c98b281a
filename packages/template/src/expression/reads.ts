import type { PathLink, ValueRead } from "@catalyst/definition";
import type { AnyNode, CallExpression } from "acorn";
import { linksOf } from "../variable.js";
import { staticKey } from "./program.js";

/** What each parameter of the callbacks around a node stands for, where that is a path. */
type Parameters = ReadonlyMap<string, PathLink[] | undefined>;
type Role = Pick<ValueRead, "whole" | "given" | "comparedWith">;
type Reach = Pick<ValueRead, "path" | "dotted">;

const KEEP_ITEMS = new Set(["filter", "sort", "toSorted", "reverse", "toReversed"]);
const PICK_ITEM = new Set(["find", "findLast", "at"]);
const EQUALITIES = new Set(["==", "===", "!=", "!=="]);

/** The ways that an expression takes into its variables. `base` is where its code begins in the scanned text. */
export function readsOf(tree: AnyNode, base: number): ValueRead[] {
  const reader = new Reader(base);
  reader.visit(tree, new Map(), { whole: true, given: true });
  return reader.reads;
}

class Reader {
  readonly reads: ValueRead[] = [];

  constructor(private readonly base: number) {}

  visit(node: AnyNode, parameters: Parameters, role: Role = {}): void {
    const reach = this.#reach(node, parameters);
    if (reach) this.reads.push({ ...reach, ...role });
    const visit = (inner: AnyNode, its?: Role): void => this.visit(inner, parameters, its);
    const oneOfSeveral = { ...role, whole: false };
    if (node.type === "CallExpression") this.#visitCall(node, parameters, role);
    else if (node.type === "MemberExpression") for (const inner of [node.object, ...computedKey(node)]) visit(inner);
    else if (node.type === "Property")
      for (const inner of [node.value, ...(node.computed ? [node.key] : [])]) visit(inner);
    else if (node.type === "BinaryExpression" && EQUALITIES.has(node.operator)) {
      visit(node.left, { comparedWith: this.#comparable(node.right, parameters) });
      visit(node.right, { comparedWith: this.#comparable(node.left, parameters) });
    } else if (node.type === "ConditionalExpression") {
      visit(node.test);
      for (const inner of [node.consequent, node.alternate]) visit(inner, oneOfSeveral);
    } else if (node.type === "LogicalExpression") {
      visit(node.left, node.operator === "&&" ? {} : oneOfSeveral);
      visit(node.right, oneOfSeveral);
    } else {
      const joins = node.type === "TemplateLiteral" || (node.type === "BinaryExpression" && node.operator === "+");
      const wraps = node.type === "ParenthesizedExpression" || node.type === "ChainExpression";
      for (const inner of childrenOf(node)) visit(inner, wraps ? role : { given: joins && role.given });
    }
  }

  #visitCall({ callee, arguments: given }: CallExpression, parameters: Parameters, role: Role): void {
    if (callee.type !== "MemberExpression") {
      const pasted = callee.type === "Identifier" && callee.name === "raw";
      for (const argument of given) this.visit(argument, parameters, pasted ? role : {});
      return;
    }
    const method = staticKey(callee.property, callee.computed);
    const [first] = given;
    const ending = method === "endsWith" && first ? textIn(first) : undefined;
    this.visit(callee.object, parameters, { comparedWith: ending });
    const choices = method === "includes" && callee.object.type === "ArrayExpression" ? callee.object.elements : [];
    const list = this.#reach(callee.object, parameters)?.path;
    for (const argument of given) {
      if (argument.type !== "ArrowFunctionExpression") {
        this.visit(argument, parameters, { comparedWith: choices[0] ? textIn(choices[0]) : undefined });
        continue;
      }
      const inner = new Map(parameters);
      for (const [index, parameter] of argument.params.entries()) {
        const holdsItem = method?.startsWith("reduce") ? index === 1 : index === 0 || /sort/i.test(method ?? "");
        this.#bind(parameter, list && holdsItem ? [...list, this.#link(null, parameter)] : undefined, inner);
      }
      this.visit(argument.body, inner);
    }
  }

  #bind(node: AnyNode, path: PathLink[] | undefined, parameters: Map<string, PathLink[] | undefined>): void {
    if (node.type === "Identifier") parameters.set(node.name, path);
    else if (node.type !== "Property") {
      const keeps = node.type === "ObjectPattern";
      for (const inner of childrenOf(node)) this.#bind(inner, keeps ? path : undefined, parameters);
    } else {
      const field = path && [...path, this.#link(staticKey(node.key, node.computed) ?? null, node.key)];
      if (field) this.reads.push({ path: field });
      this.#bind(node.value, field, parameters);
    }
  }

  /** Where in a variable the node's value lies, if it is taken from one as it is. */
  #reach(node: AnyNode, parameters: Parameters): Reach | undefined {
    if (node.type === "Identifier") {
      const path = parameters.has(node.name) ? parameters.get(node.name) : [this.#link(node.name, node)];
      return path && { path };
    }
    if (node.type === "ParenthesizedExpression" || node.type === "ChainExpression")
      return this.#reach(node.expression, parameters);
    if (node.type === "MemberExpression") {
      const owner = this.#reach(node.object, parameters);
      const link = this.#link(staticKey(node.property, node.computed) ?? null, node.property);
      return owner && { ...owner, path: [...owner.path, link] };
    }
    if (node.type !== "CallExpression") return undefined;
    const { callee, arguments: [first] = [] } = node;
    if (callee.type === "Identifier") {
      const name = callee.name === "get" && first ? textIn(first) : undefined;
      if (!first || !name || name.includes("://")) return undefined;
      return { path: linksOf(name, this.base + first.start + 1), dotted: true };
    }
    if (callee.type !== "MemberExpression") return undefined;
    const method = staticKey(callee.property, callee.computed) ?? "";
    if (!KEEP_ITEMS.has(method) && !PICK_ITEM.has(method)) return undefined;
    const list = this.#reach(callee.object, parameters);
    return list && PICK_ITEM.has(method) ? { ...list, path: [...list.path, this.#link(null, callee.property)] } : list;
  }

  #comparable(node: AnyNode, parameters: Parameters): ValueRead["comparedWith"] {
    return textIn(node) ?? this.#reach(node, parameters)?.path;
  }

  #link(key: string | null, { start, end }: AnyNode): PathLink {
    return { key, offset: this.base + start, length: end - start };
  }
}

function textIn(node: AnyNode): string | undefined {
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

function computedKey({ computed, property }: Extract<AnyNode, { type: "MemberExpression" }>): AnyNode[] {
  return computed ? [property] : [];
}

function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((inner): inner is AnyNode => typeof inner === "object" && inner !== null && "type" in inner);
}
