import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "./project.js";

const section = { path: "ignore", header: "Build" };

test.each([
  ["a new section", "a", { add: ["x", "x", "y"] }, "a\n\n# Build\nx\ny\n"],
  ["a section that a blank line ends", "# Build\nx\n\nb\n", { add: ["x", "b"] }, "# Build\nx\nb\n\nb\n"],
  ["a section that a comment ends", "#build \nx\n# Other\nx", { add: ["y"], remove: ["x"] }, "#build \ny\n# Other\nx"],
  ["a last line without its end", "# Build\nx", { add: ["y\n"] }, "# Build\nx\ny\n"],
  ["CRLF and a BOM", "\uFEFF# Build\r\nx \r\n", { add: ["x", "y"] }, "# Build\r\nx \r\ny\r\n"],
  ["an escaped space", "# Build\nx\\ \ny\n", { remove: ["x\\ "] }, "# Build\ny\n"],
  ["an emptied first section", "# Build\nx\n\nb\n", { remove: ["x"] }, "b\n"],
  ["an emptied middle section", "a\n\n# Build\nx\n\nb\n", { remove: ["x"] }, "a\n\nb\n"],
  ["an emptied last section", "a\n\n# Build\nx\n", { remove: ["x"] }, "a\n"],
  ["an emptied section before a comment", "a\n\n# Build\nx\n# B\n", { remove: ["x"] }, "a\n\n# B\n"],
])("%s is edited once, and then left alone", async (_what, before, edit, after) => {
  const { run, read } = project({ ignore: before });
  expect(await run("gitignore-edit", { ...section, ...edit })).toEqual({
    path: "ignore",
    bytesWritten: after.length,
    changed: true,
  });
  expect(await run("gitignore-edit", { ...section, ...edit })).toEqual({
    path: "ignore",
    bytesWritten: 0,
    changed: false,
  });
  expect(read("ignore")).toBe(after);
});

test("no file is made with nothing to add", async () => {
  const { run, root } = project();
  await run("gitignore-edit", { ...section, remove: ["x"] });
  expect(readdirSync(root)).toEqual([]);
});

test("parallel edits all take effect", async () => {
  const { run, read } = project();
  await Promise.all([..."abc"].map((pattern) => run("gitignore-edit", { ...section, add: [pattern] })));
  expect(read("ignore").trim().split("\n").sort()).toEqual(["# Build", "a", "b", "c"]);
});

test.each([{ add: ["a\n!.env"] }, { add: [""] }, { add: ["#a"] }, { header: "a\n!.env" }])(
  "%j is refused",
  async (edit) => {
    await expect(project().run("gitignore-edit", { ...section, ...edit })).rejects.toMatchObject({
      code: "GitignoreInvalidLine",
    });
  },
);
