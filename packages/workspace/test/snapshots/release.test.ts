import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { git, publish, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { Checkout, releaseSnapshots } from "../../src/snapshots/checkout.js";
import { repository } from "./fixture.js";

const refsIn = (folder: string) => git(folder, "for-each-ref", "refs/catalyst").match(/.+/g) ?? [];

test("any run id has snapshots of its own, which no log shows and no push sends", async () => {
  const { checkout, host, base, root, write } = await repository({ a: "" });
  const ids = ["a", "A", "a..b", "x.lock", "a+b=c@d", "größe", "文".repeat(50), "Z".repeat(150), `${"Z".repeat(66)}+`];
  const trees = [];
  for (const id of ids) {
    write({ a: id });
    trees.push((await checkout.take(id)).tree);
  }
  git(base, "init", "--bare", "origin.git");
  for (const flag of ["--all", "--tags"]) git(root, "push", flag, "../origin.git");
  expect([refsIn(join(base, "origin.git")), git(root, "log", "--all", "--format=%s")]).toEqual([[], "Change files"]);

  const asked = [];
  await releaseSnapshots(host, async (id) => asked.push(id) > 0 && id === "A");
  git(root, "gc", "--prune=now");
  expect(asked.sort()).toEqual(ids.toSorted());
  expect(await Promise.all(trees.map((tree) => checkout.has(tree)))).toEqual(ids.map((id) => id === "A"));
  await expect(checkout.take("../x")).rejects.toMatchObject({ code: "InvalidRunId" });
});

test("a project frees only its own snapshots, also after a move and in other repositories", async () => {
  const { base, root, env, sh } = await repository({ "one/a": "", "two/a": "" });
  const other = await repository({ b: "" });
  sh("git worktree add -q --detach ../linked");
  mkdirSync(join(base, "no-git"));
  const hostAt = (folder: string) => createNodeHost({ root: join(base, folder), env });
  const take = async (project: string, folder: string) => (await Checkout.around(hostAt(project), folder)).take("r");
  for (const project of ["app/one", "app/two", "linked/one"]) await take(project, join(base, project));
  for (const project of ["app/one", "no-git"]) await take(project, other.root);
  expect([refsIn(root).length, refsIn(other.root).length]).toEqual([3, 2]);

  await releaseSnapshots(hostAt("app/one"), async () => false);
  expect([refsIn(root).length, refsIn(other.root).length]).toEqual([2, 1]);
  await releaseSnapshots(hostAt("no-git"), async () => false);
  expect([refsIn(other.root), existsSync(join(other.root, ".git/catalyst-snapshots/index"))]).toEqual([[], false]);
  renameSync(root, join(base, "moved"));
  await releaseSnapshots(hostAt("moved/two"), async () => false);
  expect(refsIn(join(base, "moved"))).toHaveLength(1);
});

test("prune frees the snapshots of the runs that it removes", async () => {
  const project = tempProject();
  publish(project.root, join(project.base, "origin.git"), {
    "done.yaml": "name: done\nsteps: [{ var: a, value: 1 }]",
    "wait.yaml": "name: wait\nsteps: [{ checkpoint: Go? }]",
  });
  const checkout = await Checkout.around(createNodeHost({ root: project.root, env: project.env }), project.root);
  for (const id of ["done", "wait"]) {
    await project.catalyst("run", `${id}.yaml`, "--run-id", id);
    await checkout.take(id);
  }
  const runs = () => [...new Set(refsIn(project.root).map((ref) => ref.split("/").at(-2)))];
  await project.catalyst("prune");
  expect(runs()).toEqual(["done", "wait"]);
  await project.catalyst("prune", "--days", "0");
  expect(runs()).toEqual(["wait"]);
});
