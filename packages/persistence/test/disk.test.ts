import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { despiteCleaning, ifPresent, onDisk } from "../src/disk.js";

test("work that finds a file gone is tried again, but not for ever", () => {
  const folder = scratchFolder();
  const read = (name) => onDisk("read it", () => readFileSync(join(folder, name), "utf8"));
  let tries = 0;
  const text = despiteCleaning(() => {
    if (++tries === 3) writeFiles(folder, { late: "here" });
    return read("late");
  });
  expect([text, tries]).toEqual(["here", 3]);
  expect(() => despiteCleaning(() => read("never"))).toThrow("ENOENT");
});

test("only a missing file is taken for absent", () => {
  const folder = scratchFolder();
  expect(ifPresent(() => readFileSync(join(folder, "none")))).toBeUndefined();
  expect(() => ifPresent(() => readFileSync(folder))).toThrow("EISDIR");
  expect(() => despiteCleaning(() => readFileSync(folder))).toThrow("EISDIR");
});
