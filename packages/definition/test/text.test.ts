import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { kebabCase, pathInProject, shellWord, textFromBytes } from "../src/kit.js";

test("a file reads the same in each encoding that a mark announces", () => {
  const marked = "\uFEFFnaïve 😀";
  const saved = [
    Buffer.from(marked.slice(1)),
    Buffer.from(marked),
    Buffer.from(marked, "utf16le"),
    Buffer.from(marked, "utf16le").swap16(),
  ];
  expect(saved.map((bytes) => textFromBytes(bytes))).toEqual(saved.map(() => "naïve 😀"));
});

test("bytes that are not text are refused, unless a loss is asked for", () => {
  const latin1 = Buffer.from("café", "latin1");
  expect(() => textFromBytes(latin1, { name: "menu.txt" })).toThrow("Cannot read menu.txt: it is not UTF-8 text.");
  expect(textFromBytes(latin1, { lossy: true })).toBe("caf\uFFFD");
  expect(textFromBytes(latin1, { encoding: "latin1" })).toBe("café");
  expect(textFromBytes(Buffer.from("\uFEFFa"), { keepMark: true })).toBe("\uFEFFa");
});

test.each([
  ["/app", "/app/a/b", "a/b"],
  ["/app", "/app", "."],
  ["/app", "/apple/a", "/apple/a"],
  ["/", "/a", "a"],
  ["C:\\app", "C:\\app\\a\\b", "a/b"],
])("in the project %s, %s is shown as %s", (root, path, shown) => {
  expect(pathInProject(root, path)).toBe(shown);
});

test("a shell reads a printed word back as it was", () => {
  const words = ["deploy/2", "要確認", "", "it's $(x)", ...fc.sample(fc.string(), { seed: 1, numRuns: 200 })];
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(shellWord).join(" ")}`], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
  expect(words.slice(0, 2).map(shellWord)).toEqual(["deploy/2", "要確認"]);
});

test("a class's name becomes an action's", () => {
  expect(["HTTPGet", "send_mail", "S3Upload"].map(kebabCase)).toEqual(["http-get", "send-mail", "s3-upload"]);
});
