import { join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { commit, git, publish, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("a workspace tells what has changed, and leaves the index and the runs out of it", async () => {
  const project = tempProject();
  const { workspace } = await createCatalyst({ root: project.root, env: project.env });
  expect([await workspace.hasOrigin(), await workspace.patchSince(0, ".")]).toEqual([false, undefined]);

  publish(project.root, join(project.base, "origin.git"));
  expect([await workspace.hasOrigin(), await workspace.isWithin("main")]).toEqual([true, true]);
  commit(project.root, { "größe.md": "Committed\n" });
  expect([await workspace.isWithin("main"), await workspace.changedFrom("main", ".")]).toEqual([false, ["größe.md"]]);

  project.write("new.md", "Untracked\n");
  project.write(".xe/runs/run-a.json", "{}");
  expect((await workspace.patchSince(Date.now() + 5000, ".")).match(/^\+.*/gm)).toEqual(["+++ b/new.md", "+Untracked"]);
  expect(git(project.root, "diff", "--cached")).toBe("");
});
