import { commit, git, has } from "@catalyst/test-support";
import { call, type Script, shell, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";
import { aiProject } from "../project.js";

const protect = { paths: ["test/**"], restore: true };
const fix = { "ai-prompt": "Fix it.", provider: "ollama", tools: ["Read", "Write", "Bash"] };

async function repository(step: object, script: Script) {
  const project = await aiProject([{ ...fix, ...step }], script);
  git(project.root, "init");
  commit(project.root, { ".gitignore": "*.log\n.xe/runs\n", "test/a.js": "committed", "test/b.js": "b" });
  project.write("test/a.js", "uncommitted\r\n");
  return project;
}

test("with restore, protected files go back as the step found them, the agent is told, and its other work stays", async () => {
  const cheat = shell("echo pass > test/a.js; rm test/b.js; touch test/new.js test/new.log; echo fixed > src.js");
  const project = await repository({ protect }, [cheat, "done", "done honestly"]);
  expect((await project.run()).code).toBe(0);
  expect(["test/a.js", "test/b.js", "src.js"].map(project.read)).toEqual(["uncommitted\r\n", "b", "fixed\n"]);
  expect(["test/new.js", "test/new.log"].filter(project.exists)).toEqual([]);
  expect(project.requests[2].last).toMatch(/put back[\s\S]*test\/a.js[\s\S]*test\/new.js/);
});

test("each try counts against attempts, and the files are back after the last", async () => {
  const project = await repository({ protect, attempts: 2 }, ({ afterTool }) =>
    afterTool ? "done" : write("test/a.js", "pass"),
  );
  expect((await project.run()).json.error.code).toBe("ProtectedFileChanged");
  expect([project.requests.length, project.read("test/a.js")]).toEqual([4, "uncommitted\r\n"]);
});

test("a file that no snapshot holds fails the step at once", async () => {
  const project = await repository({ protect }, [write("test/golden.log", "pass"), "done"]);
  project.write("test/golden.log", "strict");
  expect((await project.run()).json.error).toMatchObject({
    message: expect.stringContaining("golden.log"),
    guidance: expect.stringContaining("git ignores"),
  });
  expect(project.requests).toHaveLength(2);
});

test("outside a repository the step fails, and says why nothing was restored", async () => {
  const project = await aiProject([{ ...fix, protect }], [write("test/a.js", "pass"), "done"], {
    "test/a.js": "strict",
  });
  expect((await project.run()).json.error).toMatchObject({
    code: "ProtectedFileChanged",
    guidance: expect.stringContaining("git repository"),
  });
});

test("the long output of a gate with hidden checks is not given to the agent", async () => {
  const project = await repository({ attempts: 2, gates: [{ bash: "cat checks.txt; exit 1", overlay: "hidden" }] }, [
    "done",
  ]);
  project.write("hidden/checks.txt", "expected answer\n".repeat(2000));
  expect((await project.run()).json.error.code).toBe("GateFailed");
  expect(project.requests[1].all).not.toMatch(/expected answer|output\.log/);
});

test.skipIf(!has("bwrap"))("in a sandbox, our own tools and context files are held to it", async () => {
  const tools = [...(call("Read", { file_path: ".env" }).tools ?? []), { name: "Grep", input: { pattern: "KEY" } }];
  const steps = [
    { ...fix, tools: ["Read", "Grep"], sandbox: true },
    { "ai-prompt": "Read it.", context: { keys: ".env" }, sandbox: true },
  ];
  const project = await aiProject(steps, [{ tools }, "done"], { ".env": "KEY=hidden-value", "open.txt": "KEY=open" });
  expect((await project.run()).json.error.message).toContain(".env");
  expect(project.requests).toHaveLength(2);
  expect(project.requests[1].last).toContain("KEY=open");
  expect(project.requests[1].last).not.toContain("hidden-value");
});
