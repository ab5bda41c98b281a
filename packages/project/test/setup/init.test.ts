import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("init gives a playbook that runs, keeps the user's files, and is safe to repeat", async () => {
  const project = tempProject({ ".vscode/settings.json": '{\n  // mine\n  "editor.tabSize": 8,\n}\n' });
  await project.catalyst("init");
  expect(project.read(".vscode/settings.json")).toMatch(/\/\/ mine.*"editor.tabSize": 8.*playbook\.schema\.json/s);
  project.edit(".xe/playbooks/hello.yaml", "world", "again");
  expect((await project.catalyst("init", "--json")).json.written).toEqual([]);
  expect((await project.catalyst("run", "hello", "--json")).json.outputs).toEqual({ greeting: "Hello, again!" });
  expect((await project.catalyst("run", "hello", "--help")).stdout).toMatch(
    /who +string +default: again +Whom to greet/,
  );
  expect((await project.catalyst("list")).stdout).toMatch(/^hello +A first playbook/m);
  expect((await project.catalyst("doctor")).code).toBe(0);
  project.write(".xe/playbooks/needy.yaml", "name: needy\nsecrets: [NOT_SET]\nsteps: [display: x]");
  expect(await project.catalyst("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("NOT_SET") });
});

test("only a project with no .xe/ gets the stricter settings", async () => {
  const [fresh, older] = [tempProject(), tempProject({ ".xe/playbooks/a.yaml": "name: a\nsteps: [display: x]" })];
  for (const project of [fresh, older]) await project.catalyst("init");
  expect([fresh.read(".xe/config.yaml").includes("hints: true"), older.exists(".xe/config.yaml")]).toEqual([
    true,
    false,
  ]);
  expect([(await fresh.catalyst("validate", "--strict")).code, fresh.lines(".xe/.gitignore")]).toEqual([0, ["/runs/"]]);
  expect(older.lines(".xe/.gitignore")).toEqual(["runs/locks/", "runs/history/"]);
});

test("a new action package asks for any 1.x of definition and registry", async () => {
  const project = tempProject();
  await project.catalyst("init", "--action-package", "mine");
  expect(JSON.parse(project.read("mine/package.json"))).toMatchObject({
    dependencies: { "@catalyst/definition": "^1.0.0" },
    devDependencies: { "@catalyst/registry": "^1.0.0" },
  });
});
