import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commit, git, publish, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const PLAYBOOK = `
name: work
inputs: [{ string: then, default: "true" }]
steps:
  - bash: cat lib/lib.txt "lib/in ner/inner.txt" > "$HOME/seen"; git -C lib remote get-url origin >> "$HOME/seen"
  - bash: \${{ raw(then) }}
`;

/** A project with a submodule, which has one of its own. */
function withSubmodules() {
  const project = tempProject();
  const [lib, inner] = ["lib", "inner"].map((name) => join(project.base, name));
  const add = (folder, ...args) => git(folder, "-c", "protocol.file.allow=always", "submodule", ...args);
  publish(inner, `${inner}.git`, { "inner.txt": "inner\n" });
  publish(lib, `${lib}.git`, { "lib.txt": "pushed\n" });
  add(lib, "add", inner, "in ner");
  commit(lib, {});
  publish(project.root, join(project.base, "app.git"), { ".xe/playbooks/work.yaml": PLAYBOOK });
  add(project.root, "add", lib, "lib");
  add(project.root, "update", "--init", "--recursive");
  commit(project.root, {});
  return { ...project, lib, inner };
}

test("a worktree gets its submodules from the checkout, with commits that are not pushed, and runs its hook", async () => {
  const project = withSubmodules();
  commit(project.path("lib"), { "lib.txt": "unpushed\n" });
  commit(project.root, {});
  for (const folder of [project.lib, project.inner]) rmSync(folder, { recursive: true });
  project.write(".git/hooks/post-checkout", "#!/bin/sh\necho checked out > /dev/stderr\n");
  chmodSync(project.path(".git/hooks/post-checkout"), 0o755);

  expect((await project.catalyst("run", "work", "--worktree")).code).toBe(0);
  expect(project.lines("../home/seen")).toEqual(["unpushed", "inner", project.lib]);
  expect((await project.catalyst("prune", "--json")).json.worktrees).toEqual([{ path: expect.any(String) }]);
  expect([project.read("lib/lib.txt"), git(project.root, "status", "--porcelain", "lib")]).toEqual(["unpushed\n", ""]);
});

test("a submodule that the checkout lacks is fetched, and one that cannot be had is a warning", async () => {
  const project = withSubmodules();
  git(project.root, "submodule", "deinit", "--force", "lib");
  const refused = await project.catalyst("run", "work", "--worktree", "-i", 'then=[ -z "$(git status -s)" ]');
  expect(refused.stderr).toContain("submodule lib could not be filled");
  project.write("../home/.gitconfig", '[protocol "file"]\nallow = always\n');
  expect((await project.catalyst("run", "work", "--worktree")).code).toBe(0);
  expect(project.lines("../home/seen")).toEqual(["pushed", "inner", project.lib]);
});

test("prune keeps a worktree with work in a submodule, even once the commit that names it is pushed", async () => {
  const project = withSubmodules();
  const save = "git -c user.name=T -c user.email=t@example.com commit -qam Work";
  const ways = {
    committed: `cd lib; echo x > lib.txt; ${save}; cd ..; ${save}; git push -q origin HEAD`,
    edited: "echo x > 'lib/in ner/inner.txt'",
  };
  for (const [id, then] of Object.entries(ways))
    expect((await project.catalyst("run", "work", "--worktree", "--run-id", id, "-i", `then=${then}`)).code).toBe(0);
  expect((await project.catalyst("prune", "--json")).json.worktrees.map(({ kept }) => kept)).toEqual([
    "lib in it has commits that are not pushed",
    "it has uncommitted changes",
  ]);
});
