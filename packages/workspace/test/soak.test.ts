import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { REPOSITORY, until } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { busyRepository } from "./repository.js";

test("runs that are killed while they roll back, merge and clean up end with the files of one left alone", async () => {
  const soak = [join(REPOSITORY, "tooling/soak/files/main.mjs"), "--kills", "15", "--seed", "1", "--jobs", "1"];
  expect((await promisify(execFile)(process.execPath, soak)).stdout).toMatch(/^15 kills .* with no difference/);
}, 300_000);

test("a merge that is killed between the two halves of a move is finished by the resume", async () => {
  const files = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`old/${at}`, `File number ${at}\n`]));
  const project = busyRepository("steps: [{bash: mv old new, worktree: merge}]", files);
  const { child, ended } = project.start(["run", "it.yaml", "--run-id", "r"]);
  await until(() => project.exists("new"));
  child.kill("SIGKILL");
  await ended;
  expect((await project.catalyst("resume", "r", "--json")).json).toMatchObject({ status: "completed" });
  expect([project.exists("old"), project.sh("ls -A new | wc -l").trim()]).toEqual([false, "1000"]);
});
