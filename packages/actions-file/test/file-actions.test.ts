import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseData } from "@catalyst/yaml/internal";
import { describe, expect, test } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";
import { project } from "./project.js";

test("only the actions that read are read-only, and an append or a delete is never simply repeated", () => {
  const named = (wanted) => Object.keys(ACTION_REGISTRY).filter((name) => wanted(ACTION_REGISTRY[name]));
  expect(named(({ readOnly, idempotent }) => !readOnly && idempotent)).toEqual([
    "csv-write",
    "file-write",
    "gitignore-edit",
    "json-write",
    "yaml-write",
  ]);
  expect(named(({ readOnly, idempotent }) => !readOnly && !idempotent)).toEqual(["file-append", "file-delete"]);
});

test.each([
  ["file-read", { path: "absent" }, "FileNotFound", /^Cannot read absent: /],
  ["json-read", { path: "absent" }, "FileNotFound"],
  ["file-delete", { path: "absent" }, "FileNotFound"],
  ["file-list", { path: "absent", pattern: "*" }, "FileNotFound"],
  ["file-read", { path: "docs" }, "FileInvalidPath", /folder/],
  ["file-delete", { path: "docs" }, "FileInvalidPath", /folder/],
  ["file-write", { path: "docs", content: "" }, "FileInvalidPath", /folder/],
  ["file-write", { path: "docs/a.md/b", content: "" }, "FileInvalidPath"],
  ["file-list", { path: "docs/a.md" }, "FileInvalidPath"],
  ["file-exists", { path: "" }, "FileInvalidPath"],
  ["file-read", { path: "a\0b" }, "FileInvalidPath"],
  ["file-read", { path: "x".repeat(300) }, "FileInvalidPath"],
  ["file-read", { path: "latin" }, "FileInvalidEncoding", /not UTF-8/],
  ["file-read", { path: "latin", encoding: "klingon" }, "FileInvalidEncoding", /klingon/],
  ["file-write", { path: "docs/a.md", content: "€", encoding: "latin1" }, "FileInvalidEncoding"],
  ["file-write", { path: "docs/a.md", content: "abc", encoding: "hex" }, "FileInvalidEncoding"],
  ["file-write", { path: "docs/a.md", content: "n*t", encoding: "base64" }, "FileInvalidEncoding"],
  ["json-read", { path: "bad.json" }, "JsonParseError", /bad\.json.*line 3, column 1/],
])("%s with %j is %s, and changes nothing", async (name, config, code, message = /./) => {
  const { run, read } = project({ "docs/a.md": "a", latin: Buffer.of(0xe9), "bad.json": '{\n"a": 1,\n}' });
  await expect(run(name, config)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
    guidance: expect.stringMatching(/\w/),
  });
  expect(read("docs/a.md")).toBe("a");
});

describe("reading", () => {
  test.each([
    ["a BOM", Buffer.from('\uFEFF{"a": "é"}')],
    ["UTF-16", Buffer.from('\uFEFF{"a": "é"}', "utf16le")],
    ["big-endian UTF-16", Buffer.from('\uFEFF{"a": "é"}', "utf16le").swap16()],
  ])("a file with %s gives the same as a clean one", async (_how, bytes) => {
    const { run } = project({ f: bytes });
    expect([await run("file-read", { path: "f" }), await run("json-read", { path: "f" })]).toEqual([
      '{"a": "é"}',
      { a: "é" },
    ]);
  });

  test("a file above the limit is refused by the limit's name", async () => {
    const { run, context } = project({ f: "12345" });
    context.limits = { valueBytes: 4 };
    await expect(run("file-read", { path: "f" })).rejects.toMatchObject({
      code: "FileTooLarge",
      guidance: expect.stringContaining("valueBytes"),
    });
  });

  test.skipIf(process.platform === "win32")("a pipe is refused, not waited on", async () => {
    const { run, root } = project();
    execFileSync("mkfifo", [join(root, "pipe")]);
    await expect(run("file-read", { path: "pipe" })).rejects.toMatchObject({ code: "FileInvalidPath" });
  });
});

describe("writing", () => {
  test("starts at the working directory, and gives a path from the project where it is inside it", async () => {
    const { run, read, root, context } = project();
    context.cwd = join(root, "app");
    expect(await run("file-write", { path: "new/..é", content: "é" })).toEqual({
      path: "app/new/..é",
      bytesWritten: 2,
    });
    expect(read("app/new/..é")).toBe("é");
    expect((await run("file-write", { path: "../..a", content: "" })).path).toBe("..a");
    expect((await run("json-write", { path: "../../out", value: 1 })).path).toBe(join(root, "..", "out"));
  });

  test.each([
    ["latin1", "é", "e9"],
    ["UTF-16LE", "é", "e900"],
    ["base64", "/w==", "ff"],
    ["hex", "00ff", "00ff"],
  ])("%s is written and read back", async (encoding, content, bytes) => {
    const { run, read } = project();
    await run("file-write", { path: "f", content, encoding });
    expect([read("f", "hex"), await run("file-read", { path: "f", encoding })]).toEqual([bytes, content]);
  });

  test("replacements are plain text, and are not searched again", async () => {
    const { run, read } = project();
    await run("file-write", {
      path: "f",
      content: "a ab (.) b x",
      replace: { a: "b", ab: 1, "(.)": "$&", b: "a", "": "!" },
    });
    expect(read("f")).toBe("b 1 $& a x");
  });

  test("front matter stays data, and goes only into Markdown", async () => {
    const { run, read, warnings } = project();
    const frontMatter = { title: "a: b\n---\nadmin: true", date: "2026-04-01", tags: ["x"] };
    for (const path of ["a.MD", "a.txt"]) await run("file-write", { path, content: "Body\n", frontMatter });
    const [, yaml, body] = read("a.MD").split(/^---\n/m);
    expect([parseData(yaml).value, body, read("a.txt")]).toEqual([frontMatter, "Body\n", "Body\n"]);
    expect(warnings).toEqual([expect.stringContaining("a.txt")]);
  });

  test("JSON is pretty unless asked, and data as content is JSON", async () => {
    const { run, read } = project();
    await run("json-write", { path: "a", value: { n: [] } });
    await run("json-write", { path: "b", value: { n: [] }, pretty: false });
    await run("file-write", { path: "c", content: { n: [] } });
    expect([read("a"), read("b"), read("c")]).toEqual(['{\n  "n": []\n}\n', '{"n":[]}', '{"n":[]}']);
  });

  test.each([
    ["ENOSPC", "FileDiskFull"],
    ["EACCES", "FilePermissionDenied"],
    ["EIO", "FileAccessFailed"],
  ])("the system's %s is %s", async (errno, code) => {
    const { run, context } = project();
    context.writeFile = () => Promise.reject(Object.assign(new Error(errno), { code: errno }));
    await expect(run("file-write", { path: "f", content: "" })).rejects.toMatchObject({ code });
  });
});

describe("deleting", () => {
  test("a link goes, and what it points at stays", async () => {
    const { run, root, read } = project({ "docs/a": "a" });
    symlinkSync("docs", join(root, "link"));
    expect(await run("file-delete", { path: "link" })).toBe(true);
    expect([existsSync(join(root, "link")), read("docs/a")]).toEqual([false, "a"]);
  });

  test("an interrupted delete counts as done only if the file was there and is gone", async () => {
    const { call, run } = project({ f: "" });
    const recover = (path) => call("file-delete", { path }, "recover");
    expect(await recover("never-there")).toBeUndefined();
    await run("file-delete", { path: "f" });
    expect(await recover("f")).toEqual({ value: true });
    await run("file-write", { path: "f", content: "" });
    expect(await recover("f")).toBeUndefined();
  });
});

test.each([
  [{}, [".hidden", "a.md", "b.txt", "sub"]],
  [{ pattern: "*" }, ["a.md", "b.txt", "sub"]],
  [{ pattern: "**" }, ["a.md", "b.txt", "sub", "sub/c.md"]],
  [{ pattern: "**/*.md" }, ["a.md", "sub/c.md"]],
  [{ pattern: "*.md", relativeTo: "cwd" }, ["[docs]/a.md"]],
  [{ pattern: "*.none" }, []],
])("listing with %j", async (config, expected) => {
  const { run } = project({ "[docs]/b.txt": "", "[docs]/a.md": "", "[docs]/.hidden": "", "[docs]/sub/c.md": "" });
  expect(await run("file-list", { path: "[docs]", ...config })).toEqual(expected);
});

test("a listing can be absolute", async () => {
  const { run, root } = project({ a: "" });
  expect(await run("file-list", { path: ".", relativeTo: "absolute" })).toEqual([join(root, "a")]);
});

test.each([
  ["file-exists", "empty", undefined],
  ["file-exists", "bare", undefined],
  ["file-exists", "empty/x", "does not exist"],
  ["file-not-empty", "docs/a", undefined],
  ["file-not-empty", "empty", "is empty"],
  ["file-not-empty", "docs", "is not a file"],
  ["file-not-empty", "absent", "does not exist"],
  ["directory-not-empty", "docs", undefined],
  ["directory-not-empty", "bare", "is empty"],
  ["directory-not-empty", "docs/a", "is not a folder"],
  ["directory-not-empty", "absent", "does not exist"],
])("the gate %s on %s", async (name, path, reason) => {
  const { call, root } = project({ "docs/a": "a", empty: "" });
  mkdirSync(join(root, "bare"));
  expect(await call(name, { path })).toEqual(
    reason ? { value: false, message: `${path} ${reason}.` } : { value: true },
  );
});
