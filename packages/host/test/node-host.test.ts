import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { project } from "./project.js";

test("protocols stand for their folders, and an installed package wins over ours", () => {
  const { host, at } = project({ env: { TMPDIR: "/scratch/" }, playbooksFolder: "/ours" });
  expect(["xe", "temp", "catalyst"].map(host.files.folderOf)).toEqual([at(".xe"), "/scratch", "/ours"]);
  mkdirSync(at("node_modules/@xerilium/catalyst"), { recursive: true });
  expect(host.files.folderOf("catalyst")).toBe(at("node_modules/@xerilium/catalyst"));
});

test("text reads the same with a byte order mark or as UTF-16, and a missing file is undefined", () => {
  const { host, at } = project();
  const utf16 = () => Buffer.from("\uFEFFé", "utf16le");
  for (const bytes of ["é", "\uFEFFé", utf16(), utf16().swap16()]) {
    writeFileSync(at("a"), bytes);
    expect(host.files.readText("a")).toBe("é");
  }
  expect(["none", "a/b", "."].map(host.files.readText)).toEqual([undefined, undefined, undefined]);
});

test("a write makes folders, keeps a file's mode, follows links and leaves no draft", async () => {
  const { host, at, root } = project();
  writeFileSync(at("run.sh"), "old", { mode: 0o750 });
  symlinkSync("run.sh", at("link"));
  await host.files.write("link", "new");
  await host.files.write("a/b/c", new Uint8Array([65]));
  await expect(host.files.write("a", "")).rejects.toMatchObject({ code: "EISDIR" });
  expect([readFileSync(at("run.sh"), "utf8"), readFileSync(at("a/b/c"), "utf8")]).toEqual(["new", "A"]);
  expect([statSync(at("run.sh")).mode & 0o777, lstatSync(at("link")).isSymbolicLink()]).toEqual([0o750, true]);
  expect(readdirSync(root).sort()).toEqual(["a", "link", "run.sh"]);
});

test("only an executable file on the PATH is a program", () => {
  const { host, at } = project({ env: { PATH: "bin" } });
  mkdirSync(at("bin/folder"), { recursive: true });
  writeFileSync(at("bin/tool"), "", { mode: 0o755 });
  writeFileSync(at("bin/plain"), "");
  expect(["tool", "plain", "folder"].map(host.findProgram)).toEqual([at("bin/tool"), undefined, undefined]);
});

test("a timer of 60 days fires after 60 days, unless it is cancelled", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { host } = project();
  const [days, fired] = [86_400_000, []];
  host.setTimer(60 * days, () => fired.push("kept"));
  const cancel = host.setTimer(60 * days, () => fired.push("cancelled"));
  vi.advanceTimersByTime(60 * days - 1);
  expect(fired).toEqual([]);
  cancel();
  vi.advanceTimersByTime(1);
  expect(fired).toEqual(["kept"]);
});

test("a pattern that backtracks for ever is stopped, and other work gives its value or its error", () => {
  const { host } = project();
  expect(() => host.withinTime(50, () => /(a+)+$/.test(`${"a".repeat(60)}!`))).toThrow(
    expect.objectContaining({ code: "TimeLimitExceeded" }),
  );
  expect(host.withinTime(60_000, () => host.withinTime(60_000, () => 1))).toBe(1);
  expect(() => host.withinTime(60_000, () => JSON.parse("{"))).toThrow(SyntaxError);
});
