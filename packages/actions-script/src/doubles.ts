import { type AnyNode, type AssignmentExpression, parse } from "acorn";
import { childrenOf, OPENING } from "./bind.js";
import { ARITHMETIC } from "./runner/protocol.js";

const OPERATORS = ["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>"];
const TAKES_DOUBLES = /^(?:Math\.\w+|Date|isNaN|isFinite|Number\.is\w+)$/;

/**
 * Rewrites a script that is given big integers so that its arithmetic is in doubles, as an expression's is. JavaScript
 * would refuse `nanoseconds / 1e6`, and drop the fraction of `used / total`. Every line keeps its number.
 */
export function inDoubles(script: string): string {
  const source = `${OPENING}${script}\n}`;
  const written = ({ start, end }: AnyNode): string => source.slice(start, end);
  const operation = (operator: string, left: string, right: string): string =>
    operator === "+"
      ? helper("add", `${left}, ${right}`)
      : `${helper("double", left)} ${operator}${helper("double", right)}`;
  const rightSide = ({ left, right }: { left: AnyNode; right: AnyNode }): string =>
    source.slice(left.end, right.start).replace(/[^\n]/g, "") + rewrite(right);

  function rewrite(node: AnyNode): string {
    if (node.type === "BinaryExpression" && OPERATORS.includes(node.operator))
      return operation(node.operator, rewrite(node.left), rightSide(node));
    if (node.type === "AssignmentExpression" && isArithmetic(node))
      return `${written(node.left)} =${operation(node.operator.slice(0, -1), written(node.left), rightSide(node))}`;
    if (node.type === "UnaryExpression" && (node.operator === "+" || node.operator === "~"))
      return withChildren(node, asDouble);
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return withChildren(node, rewrite);
    const name = written(node.callee);
    if (name === "Math.min" || name === "Math.max")
      return withChildren(node, (child) => (child === node.callee ? name.replace("Math", ARITHMETIC) : rewrite(child)));
    return withChildren(node, (child) =>
      child !== node.callee && TAKES_DOUBLES.test(name) ? asDouble(child) : rewrite(child),
    );
  }

  function asDouble(node: AnyNode): string {
    return node.type === "SpreadElement"
      ? `...[${rewrite(node)}].map(${ARITHMETIC}.double)`
      : helper("double", rewrite(node));
  }

  function withChildren(node: AnyNode, change: (child: AnyNode) => string): string {
    let [text, position] = ["", node.start];
    // In `{a}` and `{a = 1}`, the key lies within the value.
    for (const child of childrenOf(node).sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (child.start < position) continue;
      text += source.slice(position, child.start) + change(child);
      position = child.end;
    }
    return text + source.slice(position, node.end);
  }

  return rewrite(parse(source, { ecmaVersion: "latest", preserveParens: true })).slice(OPENING.length, -"\n}".length);
}

/** The space keeps it apart from a word before it, as in `return(a) * 2`. */
function helper(name: string, args: string): string {
  return ` ${ARITHMETIC}.${name}(${args})`;
}

function isArithmetic({ operator, left }: AssignmentExpression): boolean {
  return OPERATORS.includes(operator.slice(0, -1)) && canBeReadTwice(left);
}

function canBeReadTwice(node: AnyNode): boolean {
  if (node.type === "MemberExpression") return canBeReadTwice(node.object) && canBeReadTwice(node.property);
  return ["Identifier", "PrivateIdentifier", "ThisExpression", "Literal"].includes(node.type);
}
