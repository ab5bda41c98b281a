import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { REPOSITORY } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("random playbooks that crash over and over do just what the reference interpreter says", () => {
  const main = join(REPOSITORY, "tooling", "test", "simulate", "main.mjs");
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, "--crashes", "8000"], { encoding: "utf8" });
  expect([status, stderr]).toEqual([0, ""]);
  const counts = JSON.parse(stdout);
  for (const what of ["playbooks", "unknown outcomes", "edits", "changed secrets", "moves", "rewinds", "cancels"])
    expect(counts[what], what).toBeGreaterThan(5);
}, 300_000);
