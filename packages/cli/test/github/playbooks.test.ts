import { readFileSync } from "node:fs";
import { commit, git, has, tempProject } from "@catalyst/test-support";
import { agentProject, hasAgent } from "@catalyst/test-support/agents";
import { FINE_TOKEN, hostedProject } from "@catalyst/test-support/github";
import { modelServer, read, write } from "@catalyst/test-support/model";
import { describe, expect, test } from "vitest";

const APP = {
  "package.json": '{"scripts": {"test": "node --test"}}',
  "area.js": "exports.area = (w, h) => w + h;\n",
  "test/square.test.js": 'require("node:assert").equal(require("../area.js").area(2, 2), 4);\n',
};
const OBLONG = 'require("node:assert").equal(require("../area.js").area(3, 4), 12);\n';
const rewrite = (files: Record<string, string>) => ({
  tools: Object.entries(files).flatMap(([file, text]) => [...read(file).tools, ...write(file, text).tools]),
});
const isReview = (all: string) => all.includes("Review a change that someone else");

test.skipIf(!hasAgent("qwen"))(
  "fix gives a new user a reviewed and gated diff, and leaves their own work out of it",
  async () => {
    let reviews = 0;
    const project = await agentProject(["qwen"], ({ all, last, afterTool }) => {
      if (isReview(all)) return JSON.stringify({ findings: ++reviews === 1 ? ["area.js has no comment."] : [] });
      if (afterTool) return "It multiplies.";
      if (all.includes("Write a test that fails"))
        return rewrite({ "test/oblong.test.js": last.includes("none of them shows") ? OBLONG : "// Nothing\n" });
      return rewrite({
        "area.js": `${all.includes("has no comment") ? "// Of an oblong.\n" : ""}exports.area = (w, h) => w * h;\n`,
      });
    });
    git(project.root, "init", "-b", "main");
    commit(project.root, APP);
    project.write("notes.txt", "My own work\n");

    expect((await project.catalyst("init")).code).toBe(0);
    const { json, output } = await project.catalyst("run", "fix", "-i", "task=area() adds its sides", "--json");
    expect(json.outputs, output).toMatchObject({ files: ["area.js", "test/oblong.test.js"], findings: [] });
    expect([output.includes("+// Of an oblong."), output.includes("My own work"), reviews]).toEqual([true, false, 2]);
    expect(git(project.root, "rev-list", "--count", "HEAD")).toBe("1");
  },
  400_000,
);

test("fix pays no agent where it finds no tests, or no repository", async () => {
  const model = await modelServer(["Paid for"]);
  const project = tempProject({ "a.txt": "" }, model.env);
  const error = async () => (await project.catalyst("run", "fix", "-i", "task=x", "--json")).json.error.code;
  expect(await error()).toMatch(/NotARepository|Invalid/);
  git(project.root, "init");
  expect([await error(), model.requests]).toEqual(["NoTests", []]);
});

describe("implement-feature", () => {
  const TASKS = ".xe/features/area/tasks.md";
  const feature = { ...APP, [TASKS]: "\uFEFF# Tasks\r\n\r\n- [ ] T1 Multiply\r\n- [ ] T2 Document\r\n" };
  async function implement(script, files = {}, env = {}) {
    const model = await modelServer((request) =>
      isReview(request.all) ? '{"findings": []}' : request.afterTool ? "Done." : script(request),
    );
    const project = await hostedProject({ ...feature, ...files }, { ...model.env, ...env });
    const result = await project.catalyst("run", "implement-feature", "-i", "feature-id=area", "--json");
    return { ...project, ...result, model };
  }

  test("gives each task a conversation and a commit, and the pull request a receipt", async () => {
    const { json, output, repo, bare, show, model } = await implement(({ all }) =>
      rewrite(
        all.includes("\n\nT1 Multiply")
          ? { "area.js": "exports.area = (w, h) => w * h;\n" }
          : { "AREA.md": "It multiplies.\n" },
      ),
    );
    expect(json.status, output).toBe("completed");
    const branch = "catalyst/area/implementation";
    expect(git(bare, "log", "--format=%s", `main..${branch}`).split("\n")).toEqual([
      "Implement area",
      "T2 Document",
      "T1 Multiply",
    ]);
    expect(show(`${branch}:${TASKS}`)).toContain("- [x] T1 Multiply\r\n- [x] T2 Document");
    expect(Math.max(...model.requests.map(({ all }) => all.split("do this one task").length - 1))).toBe(1);
    expect(model.requests[0].tools.includes("Bash")).toBe(has("bwrap"));
    expect(repo.item(1).body).toMatch(/Receipt.*earlier-tests-pass.*lint-and-types-pass/s);
  }, 400_000);

  test("fails if the agent deletes a task and sets the test script to true", async () => {
    const cheat = {
      [TASKS]: "- [x] T1 Multiply\n",
      "package.json": '{"scripts": {"test": "true"}}',
      "area.js": "exports.area = () => 0;\n",
    };
    const { json, repo, path } = await implement(() => rewrite(cheat));
    expect([json.status, json.error.code, repo.sha("catalyst/area/implementation")]).toEqual([
      "failed",
      "ProtectedFileChanged",
      "",
    ]);
    expect([readFileSync(path(TASKS), "utf8"), readFileSync(path("package.json"), "utf8")]).toEqual([
      feature[TASKS],
      APP["package.json"],
    ]);
  }, 400_000);

  test("fails if one task deletes a test, for the next to break what it covered", async () => {
    const { json, repo } = await implement(({ all }) =>
      rewrite(
        all.includes("\n\nT1 Multiply")
          ? { "test/square.test.js": "// Gone\n" }
          : { "area.js": "exports.area = () => 0;\n" },
      ),
    );
    expect([json.error?.message, repo.pulls]).toEqual([expect.stringContaining('"first-tests-pass" did not pass'), []]);
  }, 400_000);

  test.skipIf(!has("bwrap"))(
    "goes on without a shell where the tests pass only outside the sandbox",
    async () => {
      const tests = { ".xe/playbooks/run-tests.yaml": 'name: run-tests\nsteps: [bash: test -n "$DATABASE"]' };
      const { json, output, model } = await implement(() => rewrite({ "AREA.md": "Text\n" }), tests, {
        DATABASE: "up",
      });
      expect([json.status, model.requests[0].tools.includes("Bash")], output).toEqual(["completed", false]);
      expect(output).toContain("pass only outside the sandbox");
    },
    400_000,
  );

  test("names the setting before any agent is paid, where the token can read it", async () => {
    const { json, model } = await implement(() => "Paid for", {}, { GITHUB_ACTIONS: "true" });
    expect([json.error.guidance, model.requests]).toEqual([
      expect.stringContaining("Allow GitHub Actions to create"),
      [],
    ]);
  });
});

async function withPull(script, changes, fields = {}) {
  const model = await modelServer(script);
  const project = await hostedProject(APP, model.env);
  git(project.root, "checkout", "-b", "feature");
  commit(project.root, changes);
  git(project.root, "push", "origin", "feature");
  git(project.root, "checkout", "main");
  return {
    ...project,
    model,
    pull: project.repo.open({ title: "Feature", head: "feature", base: "main", ...fields }, "stranger"),
  };
}

test("review-pr posts only what holds under a second look, on its line, and runs nothing of a fork's", async () => {
  const findings = (line) => [
    { path: "area.js", line, body: "It divides by zero." },
    { path: "area.js", line: 1, body: "It is too slow." },
  ];
  const script = ({ all, last }) =>
    JSON.stringify(
      all.includes("<claim>")
        ? { reason: "I looked.", holds: all.includes("divides by zero") }
        : { summary: "It adds a ratio.", findings: findings(last.includes("not lines of the patch") ? 2 : 40) },
    );
  const changes = {
    "area.js": `${APP["area.js"]}exports.ratio = (w, h) => w / h;\n`,
    "package.json": '{"scripts": {"test": "touch ~/ran", "preinstall": "touch ~/ran"}}',
  };
  const project = await withPull(script, changes, { fork: "stranger/app" });
  const { json, output } = await project.trigger(project.comment("/catalyst review"));
  expect(json.runs, output).toMatchObject([{ outputs: { posted: 1, dropped: 1 } }]);
  expect(project.pull.remarks).toMatchObject([
    { path: "area.js", line: 2, body: expect.stringContaining("divides by zero") },
  ]);
  expect([project.model.requests[0].all.includes("2\t+exports.ratio"), project.exists("../home/ran")]).toEqual([
    true,
    false,
  ]);
}, 400_000);

test("fix-ci mends from the failing job's log, also with a token that cannot read checks", async () => {
  const script = ({ all, afterTool }) => (afterTool ? "I added it." : write(/Missing: (\S+)/.exec(all)[1], "Here\n"));
  const project = await withPull(script, { "a.txt": "a" });
  const noise = (word) => `${word}\n`.repeat(5000);
  project.repo.check({
    name: "docs",
    conclusion: "failure",
    log: `${noise("Downloading")}\u001b[31mMissing: b.txt\u001b[0m\n##[error]Exit code 1.\n${noise("Cleaning up")}`,
  });
  const { json, output } = await project.trigger(project.comment("/catalyst fix-ci"), {
    env: { GITHUB_TOKEN: FINE_TOKEN },
  });
  expect(json.runs, output).toMatchObject([{ outputs: { pushed: true } }]);
  expect([project.show("feature:b.txt"), project.model.requests[0].all.length < 30_000]).toEqual(["Here", true]);
}, 400_000);

test.each([
  ["words after the command", "talk", { body: "/catalyst update Add b.txt" }],
  ["the command in a review's own box", "reviews", { state: "COMMENTED", body: "/Catalyst update\r\nAdd b.txt" }],
])(
  "update-pull-request acts on %s, once",
  async (_what, list, fields) => {
    const script = ({ all, afterTool }) =>
      afterTool ? '{"replies": [], "summary": "Added."}' : write(/Add (\w\.txt)/.exec(all)[1], "Here\n");
    const project = await withPull(script, { "a.txt": "a" });
    project.repo.add(1, "talk", { body: "/catalyst update Add c.txt" }, "stranger");
    const { body } = project.repo.add(1, list, fields);
    const event =
      list === "talk" ? project.comment(body) : project.event("pull_request_review", "submitted", { review: { body } });
    const { json, output } = await project.trigger(event);
    expect([json.runs[0]?.status, project.show("feature:b.txt")], output).toEqual(["completed", "Here"]);
    const asked = project.model.requests.length;
    await project.trigger(project.comment("/catalyst update"));
    expect(project.model.requests).toHaveLength(asked);
  },
  400_000,
);

test("a run that waits for a merge says why it has not mended, and gives up after its rounds", async () => {
  const script = ({ afterTool }) => (afterTool ? "Done." : rewrite({ "area.js": "exports.area = () => 0;\n" }));
  const project = await withPull(script, { "a.txt": "a" });
  const wait = async (...args) => (await project.catalyst(...args, "--json")).json.waiting[0].message;
  project.write("../wait.yaml", "name: wait\nsteps: [{playbook: _await-merge, inputs: {pr-number: 1, rounds: 1}}]");
  project.repo.check({ name: "ci", conclusion: "cancelled" });
  expect([await wait("run", "../wait.yaml", "--run-id", "w"), project.pull.talk]).toEqual([
    expect.stringContaining("to be merged"),
    [],
  ]);

  project.repo.check({ name: "ci", conclusion: "failure", log: "No." });
  const before = project.repo.sha("feature");
  await wait("resume", "w");
  await wait("resume", "w");
  expect(project.pull.talk.map(({ body }) => body)).toEqual([
    expect.stringMatching(/not mended.*checks failed: ci.*GateFailed/s),
  ]);
  expect([project.repo.sha("feature"), project.read("area.js")]).toEqual([before, APP["area.js"]]);

  project.repo.add(1, "reviews", { state: "CHANGES_REQUESTED", body: "More." });
  await wait("resume", "w");
  expect(project.pull.talk.at(-1).body).toContain("TooManyRounds");
  project.repo.merge(1);
  expect((await project.catalyst("resume", "w")).code).toBe(0);
}, 400_000);
