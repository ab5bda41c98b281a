import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { unusableValue } from "@catalyst/definition";
import { scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { check, run } from "./step.js";

test("a script has its globals, may await, and prints to the log", async () => {
  const cwd = scratchFolder();
  const script = `await fs.promises.writeFile(path.join(__dirname, "a.txt"), Buffer.from("hi"));
    const os = await import("node:os");
    console.log("wrote");
    return [fs.readFileSync("a.txt", "utf8"), new URL("http://a/?b=1").searchParams.get("b"), typeof os.EOL, __dirname, process.env.N];`;
  expect(await run(script, {}, { cwd, env: { N: 1 } })).toMatchObject({
    value: ["hi", "1", "string", cwd, "1"],
    printed: "wrote\n",
  });
});

test("a script loads modules from its working directory, and sees none of the runner's names", async () => {
  const cwd = scratchFolder({ "a.cjs": "exports.n = 1", "b.mjs": "export const n = 2" });
  const script =
    'sloppy = 3; return [require("./a.cjs").n, (await import("./b.mjs")).n, sloppy, typeof send, typeof os]';
  expect((await run(script, {}, { cwd })).value).toEqual([1, 2, 3, "undefined", "object"]);
});

test("a script may declare the names of its globals", async () => {
  expect((await run('const path = require("path"), set = 1; return path.sep + set')).value).toBe("/1");
});

test("get fetches only what is asked for, and sees what set wrote", async () => {
  const script = "set('b', get('a.list.1') + 1); return [get('b'), get('none'), get('b.value')]";
  const { value, read, written } = await run(script, { a: { list: [1, 2] }, other: 1 });
  expect([value, written]).toEqual([[3, null, 3], { b: 3 }]);
  expect(read).not.toContain("other");
});

test.each([
  ["UTF-8", Buffer.from("\uFEFFtext")],
  ["UTF-16LE", Buffer.from("\uFEFFtext", "utf16le")],
  ["UTF-16BE", Buffer.from("\uFEFFtext", "utf16le").swap16()],
])("get gives the content of a protocol path, saved as %s", async (_encoding, saved) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "notes"), saved);
  expect((await run("return [get('xe://notes'), get('xe://none') === undefined]", {}, { cwd })).value).toEqual([
    "text",
    true,
  ]);
});

test("5 MB goes in and comes out whole, and all output is logged", async () => {
  const big = "é\n😀".repeat(800_000);
  const { value, printed } = await run("console.log('x'.repeat(2e6)); return get('big') + {{big}}", { big });
  expect([value === big + big, printed.length]).toEqual([true, 2_000_001]);
});

test("unusable output fails only when it is read", async () => {
  const build = { exitCode: 0, stdout: unusableValue("OutputNotText", "See build.log.", "") };
  expect((await run("return get('build').exitCode", { build })).value).toBe(0);
  expect((await run("return get('build').stdout", { build })).error).toMatchObject({
    code: "OutputNotText",
    message: "See build.log.",
  });
});

test.each(["while (true) {}", "await 0; for (;;) await 0", "/(a+)+$/.test('a'.repeat(50) + '!')"])(
  "%j meets its timeout",
  async (script) => {
    expect((await run(script, {}, { timeout: 300 })).error.code).toBe("ScriptTimeout");
  },
);

test("a timer that is left running does not hold the step", async () => {
  expect((await run("setInterval(() => {}, 1000); return 1")).value).toBe(1);
});

test.each([
  ["\nnull.x", "on its line 2: TypeError"],
  ["throw 'plain'", "plain"],
  ["throw { reason: 1 }", "{ reason: 1 }"],
  ["setTimeout(() => { throw new Error('late') }); await new Promise((done) => setTimeout(done, 9999))", "late"],
  ["await new Promise(() => {})", "nothing can settle"],
  ["const a = {}; a.a = a; return a", "circular"],
  ["return new Set([1])", "A Set is not JSON data"],
  ["get()", "needs a variable's name"],
  ["console.error('why'); process.exit(4)", "exited with code 4.\nwhy"],
])("%j is a ScriptRuntimeError", async (script, message) => {
  const { error } = await run(script);
  expect(error.code).toBe("ScriptRuntimeError");
  expect(error.message).toContain(message);
});

test("a value past the limit is refused", async () => {
  expect((await run("return 'x'.repeat(5000)", {}, { limits: { valueBytes: 1000 } })).error.code).toBe("ValueTooLarge");
});

test("a missing working directory is ScriptInvalidCwd", async () => {
  await expect(run("", {}, { cwd: join(scratchFolder(), "gone") })).rejects.toMatchObject({ code: "ScriptInvalidCwd" });
});

test("a syntax error is found before the run, at its place", async () => {
  expect(await check("const a = {{a}};\nreturn a +;")).toMatchObject([
    { code: "ScriptSyntaxError", part: 2, offset: 12 },
  ]);
  await expect(run("return (")).rejects.toMatchObject({ code: "ScriptSyntaxError" });
  for (const script of ["}; {", "const {{a}} = 1", "x{{a}}()", "import x from 'y'"]) {
    expect(await check(script)).toMatchObject([{ code: "ScriptSyntaxError" }]);
  }
});

test("a valid script passes, and raw() only warns", async () => {
  expect(await check("return await {{a}} // end")).toEqual([]);
  expect(await check("${{ raw(start) }} }")).toMatchObject([{ code: "RawValue", severity: "warning", part: 0 }]);
});
