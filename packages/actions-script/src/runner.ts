/**
 * The program of the child process. It is text, so that it needs no file of its own when the CLI is bundled. It talks
 * in lines of JSON over descriptor 3, and blocks while it waits, which is what lets `get` be synchronous.
 */
export const RUNNER = String.raw`(() => {
  const { readSync, writeSync } = require("node:fs");
  const { parse, stringify } = JSON;
  const exit = process.exit.bind(process);
  let ended = false;

  class StepError extends Error {
    constructor({ code, message, guidance }) {
      super(message);
      Object.assign(this, { code, guidance });
    }
  }

  function receive() {
    const chunks = [];
    while (chunks.at(-1)?.at(-1) !== 10) {
      const chunk = Buffer.allocUnsafe(65536);
      const size = readSync(3, chunk);
      if (size === 0) exit(125);
      chunks.push(chunk.subarray(0, size));
    }
    return Buffer.concat(chunks).toString();
  }

  function send(message) {
    const bytes = Buffer.from(stringify(message, refuseLoss) + "\n");
    if ("value" in message && bytes.length > valueBytes + 1024) {
      throw new StepError({
        code: "ValueTooLarge",
        message: "The script gave a value of " + bytes.length + " bytes, and a value may hold " + valueBytes + ".",
        guidance: "Write it to a file and pass its path, or raise limits.valueBytes in .xe/config.yaml.",
      });
    }
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(3, bytes, sent);
  }

  function refuseLoss(key, value) {
    if (!(value instanceof Map || value instanceof Set || value instanceof Promise)) return value;
    throw new TypeError("A " + value.constructor.name + " is not JSON data. Await it, or make a list or a map of it.");
  }

  // Output that was too long or not text fails when it is read, and leaves the rest of its step's value usable.
  function guardUnusable(key, value) {
    for (const [name, inner] of typeof value === "object" && value ? Object.entries(value) : []) {
      if (!inner?.$unusable) continue;
      Object.defineProperty(value, name, { get() { throw new StepError(inner.$unusable); } });
    }
    return value;
  }

  function named(caller, name) {
    if (typeof name !== "string" || name === "") throw new TypeError(caller + "() needs a variable's name in quotes.");
    return name;
  }

  function get(name) {
    send({ type: "get", name: named("get", name) });
    const reply = receive();
    return parse(reply, reply.includes('"$unusable"') ? guardUnusable : undefined).value;
  }

  function set(name, value) {
    send({ type: "set", name: named("set", name), value: value ?? null });
  }

  function end(message) {
    if (ended) return;
    send(message);
    ended = true;
    // Timers and sockets that the script left open must not keep the step waiting.
    process.stdout.write("", () => process.stderr.write("", () => exit(0)));
  }

  function fail(error) {
    if (error instanceof StepError) {
      return end({ type: "fail", code: error.code, message: error.message, guidance: error.guidance });
    }
    // The function's own heading takes two lines.
    const line = /\bcatalyst-script:(\d+)/.exec(error?.stack)?.[1] - 2;
    const reason = error instanceof Error || typeof error === "string" ? String(error) : require("node:util").inspect(error);
    end({
      type: "fail",
      code: "ScriptRuntimeError",
      message: "The script failed" + (line > 0 ? " on its line " + line : "") + ": " + reason,
      guidance: "Fix the script or what it reads, then resume the run.",
    });
  }

  const { code, values, valueBytes } = parse(receive());
  const globals = { get, set, fs: require("node:fs"), path: require("node:path"), __dirname: process.cwd() };
  for (const { marker, value, text } of values) Object.assign(globals, { [marker]: value, [marker + "text"]: text });
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  process.on("uncaughtException", fail);
  process.on("unhandledRejection", fail);
  process.on("beforeExit", () => fail("it awaits a promise that nothing can settle."));
  const AsyncFunction = (async () => {}).constructor;
  new AsyncFunction(code + "\n//# sourceURL=catalyst-script")()
    .then((value) => end({ type: "return", value }))
    .catch(fail);
})();`;
