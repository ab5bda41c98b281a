import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { git, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { FileRunStore } from "../src/index.js";
import { runsFolder } from "./runs-folder.js";

test("records are shared by stores, outlive a cleaning of the tree, and never reach git", async () => {
  const { root, runsDir, store } = runsFolder();
  git(root, "init");
  (await store.records("marks")).put("b", { id: 9007199254740993123n });
  git(root, "clean", "-fdx");

  const records = await new FileRunStore({ runsDir }).records("marks");
  records.put("a", [1], { sync: false });
  expect([records.keys(), records.get("b"), records.get("c")]).toEqual([
    ["a", "b"],
    { id: 9007199254740993123n },
    undefined,
  ]);
  expect(git(root, "status", "--porcelain", "--ignored")).toBe("");
  expect(() => records.get("../a")).toThrow("cannot be the key");
});

test("records that arrive in the tree do not take the place of those in the git folder", async () => {
  const { root, runsDir, store } = runsFolder();
  git(root, "init");
  (await store.records("tokens")).put("ours", 1);
  writeFiles(runsDir, { "records/tokens/theirs.json": "1" });
  expect((await new FileRunStore({ runsDir }).records("tokens")).keys()).toEqual(["ours"]);
});

test("those from before the project was a repository stay, and git ignores them", async () => {
  const { root, runsDir, store } = runsFolder();
  (await store.records("marks")).put("a", 1);
  git(root, "init");
  const records = await new FileRunStore({ runsDir }).records("marks");
  expect([records.get("a"), readFileSync(records.pathOf("a"), "utf8")]).toEqual([1, "1"]);
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("a damaged record counts as absent, and old ones expire", async () => {
  const records = await runsFolder().store.records("marks");
  for (const key of ["damaged", "old", "removed"]) records.put(key, key);
  writeFileSync(records.pathOf("damaged"), "{");
  utimesSync(records.pathOf("old"), 1000, 1000);
  for (const key of ["removed", "absent"]) records.remove(key);
  await records.expire(Date.now() - 60_000);
  expect([records.keys(), records.get("damaged")]).toEqual([["damaged"], undefined]);
});

test("one holder at a time has a lock", async () => {
  const records = await runsFolder().store.records("marks");
  const lock = records.tryLock("lead");
  expect([lock.held, records.tryLock("lead"), records.keys()]).toEqual([true, undefined, []]);
  lock.release();
  records.tryLock("lead").release();
});
