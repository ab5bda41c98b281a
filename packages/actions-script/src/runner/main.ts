// The program of a script step's process. It runs through `node --eval`, so that the script's `require` and `import()`
// start at the working directory.
import fs from "node:fs";
import path from "node:path";
import { inspect } from "node:util";
import { parseJson } from "@catalyst/definition/kit";
import { arithmetic } from "./arithmetic.js";
import { decodeReply, encodeRequest, keepDigitsInStringify } from "./json.js";
import { exit, readLine, writeLine } from "./lines.js";
import { ARITHMETIC, type Failure, type Opening, type Request } from "./protocol.js";
import { StepError } from "./step-error.js";

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
/** The lines that V8 puts before the body of a function that it is given as text. */
const HEADING_LINES = 2;

const { code, values, valueBytes } = parseJson(readLine()) as Opening;
let ended = false;

function send(request: Request): void {
  writeLine(encodeRequest(request, valueBytes));
}

function variableName(caller: string, name: unknown): string {
  if (typeof name !== "string" || name === "") throw new TypeError(`${caller}() needs a variable's name in quotes.`);
  return name;
}

function get(name: unknown): unknown {
  send({ type: "get", name: variableName("get", name) });
  return decodeReply(readLine());
}

function set(name: unknown, value: unknown): void {
  send({ type: "set", name: variableName("set", name), value: value ?? null });
}

function end(request: Request): void {
  if (ended) return;
  send(request);
  ended = true;
  // Timers and sockets that the script left open must not keep the step waiting.
  process.stdout.write("", () => process.stderr.write("", () => exit(0)));
}

function failureOf(error: unknown): Failure {
  if (error instanceof StepError) return { code: error.code, message: error.message, guidance: error.guidance };
  const line = Number(/\bcatalyst-script:(\d+)/.exec(String(Object(error).stack))?.[1]) - HEADING_LINES;
  const reason = error instanceof Error || typeof error === "string" ? String(error) : inspect(error);
  return {
    code: "ScriptRuntimeError",
    message: `The script failed${line > 0 ? ` on its line ${line}` : ""}: ${reason}`,
    guidance: /\bBigInt\b/.test(reason)
      ? "An integer beyond 2^53 arrives as a BigInt. To compute with it as a double, write Number(…) around it."
      : "Fix the script or what it reads, then resume the run.",
  };
}

function fail(error: unknown): void {
  end({ type: "fail", ...failureOf(error) });
}

const globals: Record<string, unknown> = { get, set, fs, path, [ARITHMETIC]: arithmetic, __dirname: process.cwd() };
for (const { marker, value, text } of values) Object.assign(globals, { [marker]: value, [`${marker}text`]: text });
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
keepDigitsInStringify();
process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
process.on("beforeExit", () => fail("it awaits a promise that nothing can settle."));
new AsyncFunction(`${code}\n//# sourceURL=catalyst-script`)()
  .then((value: unknown) => end({ type: "return", value }))
  .catch(fail);
