import { randomBytes } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, repository } from "./fixture.js";

test("only the chosen paths are put back, a private file stays private, and a hard link's twin is not written", async () => {
  const { checkout, root, write, sh, read } = await repository({ key: "old", other: "old", linked: "old" });
  const large = randomBytes(3_000_000);
  write({ large });
  const before = await checkout.take("r");
  write({ key: "new", other: "new", linked: "new", large: randomBytes(2_000_000), "made/deep/file": "" });
  sh("chmod 600 key; ln linked ../twin; mkdir empty");
  await checkout.putFiles((await checkout.take("r")).tree, before.tree, { only: (path) => path !== "other" });
  expect(["key", "other", "linked", "../twin"].map(read)).toEqual(["old", "new", "old", "new"]);
  expect([statSync(join(root, "key")).mode & 0o777, readFileSync(join(root, "large")).equals(large)]).toEqual([
    0o600,
    true,
  ]);
  expect(Object.keys(filesIn(root)).sort()).toEqual(["empty/", "key", "large", "linked", "other"]);
});

test.each([
  ["an edit since the snapshot", "echo later > edited", "edited"],
  ["an ignored file where a folder must go", "touch folder", "folder"],
  ["a link where a folder must go", "ln -s .. folder", "folder"],
  ["a .env file in a folder where a file must go", "touch file/.env", "file/.env"],
  ["a clone where a file must go", "git init -q file", "file/.git"],
])("%s is named, and nothing is changed", async (_, script, path) => {
  const { checkout, root, sh } = await repository({ edited: "1", file: "1", "folder/a": "1" });
  const before = await checkout.take("r");
  sh("echo 2 > edited; rm -r file folder; mkdir file; touch file/a");
  const after = await checkout.take("r");
  sh(script);
  const files = filesIn(root);
  await expect(checkout.putFiles(after.tree, before.tree)).rejects.toMatchObject({
    code: "FilesInTheWay",
    metadata: { paths: [path] },
  });
  expect(filesIn(root)).toEqual(files);
});

test("a tree that names a place outside the files, or lacks a file, changes nothing", async () => {
  const { checkout, root, sh } = await repository({ a: "1" });
  const { tree } = await checkout.take("r");
  const treeWith = (line: string) => sh(`printf '${line}\\n' | git mktree --missing`).trim();
  for (const name of ["..", ".git"])
    await expect(checkout.putFiles(tree, treeWith(`40000 tree ${tree}\\t${name}`))).rejects.toMatchObject({
      code: "SnapshotInvalid",
    });
  await expect(checkout.putFiles(tree, treeWith(`100644 blob ${"1".repeat(40)}\\tb`))).rejects.toMatchObject({
    code: "SnapshotMissing",
  });
  expect(filesIn(root)).toEqual({ a: "file 1" });
});

test("changes count lines, also of a name with a tab, and the summary names the files", async () => {
  const { checkout, write } = await repository({ "a\tb": "1\n2\n" });
  const before = await checkout.take("r");
  write({ "a\tb": "1\n3\n4\n", "größe.bin": "\0" });
  const after = await checkout.take("r");
  expect(await checkout.changes(before.tree, after.tree)).toEqual([
    { path: "a\tb", status: "modified", additions: 2, deletions: 1 },
    { path: "größe.bin", status: "added", additions: null, deletions: null },
  ]);
  expect(Buffer.from(await checkout.patch(before.tree, after.tree, { stat: true })).toString()).toMatch(
    /größe.bin +\| Bin.*2 files changed/s,
  );
});
