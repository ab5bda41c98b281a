import { CatalystError, LOG_LEVELS, type PathProtocol } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { CallExpression } from "acorn";
import { climbsOut } from "../join/path.js";
import { PROTOCOL } from "../protocol.js";
import { keysOf, kindOf, readOptional, useOf } from "../variable.js";
import { compileItems } from "./collections.js";
import type { Locals, Program, Run } from "./program.js";

const PROTOCOL_PATH = new RegExp(`^${PROTOCOL}/*(.*)$`, "s");
/** Reading a file or the log costs far more than a step of arithmetic. */
const READ_STEPS = 500;

/** `get('name')`, `get('name.key')` or `get('xe://file')`: undefined where there is none. */
export function compileGet(node: CallExpression, locals: Locals, program: Program): Run {
  const [argument] = node.arguments;
  if (!argument || node.arguments.length > 1) {
    throw program.refuse(node, "get() takes one name.", "For a default, write get('name') ?? 'default'.");
  }
  const authored = argument.type === "Literal" && typeof argument.value === "string" ? argument.value : undefined;
  if (authored !== undefined && !PROTOCOL_PATH.test(authored)) {
    program.uses.push({ ...useOf(keysOf(authored), program.base + argument.start + 1), optional: true });
  }
  const nameOf = program.compile(argument, locals);
  return (frame) => {
    const name = nameOf(frame);
    if (typeof name !== "string") throw new TypeError(`get() needs a name in quotes, and was given ${kindOf(name)}.`);
    const [, protocol, path = ""] = PROTOCOL_PATH.exec(frame.budget.made(name)) ?? [];
    if (!protocol) return readOptional(frame.scope, name);
    if (authored === undefined && climbsOut(path)) {
      const guidance = "A computed path must stay inside its folder. Use a `file-read` step for any other.";
      throw new CatalystError(`${JSON.stringify(name)} leads out of ${protocol}://.`, "PathEscape", guidance);
    }
    frame.budget.step(READ_STEPS);
    return frame.budget.read(frame.scope.read(protocol as PathProtocol, path));
  };
}

export function compileLogs(node: CallExpression, locals: Locals, program: Program): Run {
  const levels: readonly unknown[] = LOG_LEVELS;
  const known = `The levels are ${LOG_LEVELS.join(", ")}.`;
  const [argument] = node.arguments;
  if (argument?.type === "Literal" && !levels.includes(argument.value)) {
    const guidance = didYouMean(String(argument.value), LOG_LEVELS, known);
    throw program.refuse(argument, `${program.quote(argument)} is not a log level.`, guidance);
  }
  const args = compileItems(node.arguments, locals, program);
  return (frame) => {
    const [level] = args(frame);
    if (level !== undefined && !levels.includes(level)) throw new TypeError(`logs() was given no level. ${known}`);
    const entries = frame.scope.logs(level as string | undefined);
    frame.budget.step(READ_STEPS + entries.length);
    return entries;
  };
}
