import fs, { readdirSync, readFileSync, statSync } from "node:fs";
import paths, { join } from "node:path";
import { scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { atomicFiles } from "../src/kit.js";

const { replaceFile, makeFolder } = atomicFiles(fs, paths);

test.each([true, false])("a file is replaced whole and keeps its mode, with sync: %s", (sync) => {
  const longest = "n".repeat(255);
  const folder = scratchFolder({ [longest]: "old" });
  fs.chmodSync(join(folder, longest), 0o777);
  replaceFile(join(folder, longest), "new", { sync });
  replaceFile(join(folder, "a/b/c"), new Uint8Array([65]), { sync });
  expect([longest, "a/b/c"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual(["new", "A"]);
  expect(statSync(join(folder, longest)).mode & 0o777).toBe(0o777);
  expect(readdirSync(folder)).toEqual(["a", longest]);
});

test("a write that fails gives the system's error, and leaves no draft", () => {
  const folder = scratchFolder({ "taken/file": "" });
  expect(() => replaceFile(join(folder, "taken"), "", { sync: true })).toThrow("EISDIR");
  expect(() => replaceFile(join(folder, "taken/file/below"), "", { sync: true })).toThrow("ENOTDIR");
  expect(() => makeFolder(join(folder, "taken/file/below"))).toThrow("ENOTDIR");
  expect(readdirSync(folder)).toEqual(["taken"]);
});

test("makeFolder gives only the folders that it made", () => {
  const folder = scratchFolder({ "a/file": "" });
  expect(makeFolder(join(folder, "a/b/c"))).toEqual([join(folder, "a/b"), join(folder, "a/b/c")]);
  expect(makeFolder(join(folder, "a/b/c"))).toEqual([]);
});
