import { rmSync } from "node:fs";
import { commit, git, guidedProject, isAlive, RUN, TWO_STEPS, tempProject, until } from "@catalyst/test-support";
import { describe, expect, onTestFinished, test } from "vitest";

const IDENTITY = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
  GIT_CONFIG_NOSYSTEM: "1",
};
const note = (word) => `bash: echo ${word} >> "$HOME/calls"; echo printed ${word}`;
const ASK = `name: ask\nlocks: [db]\nsteps:\n  - ${note("before")}\n  - checkpoint: Go?\n  - ${note("after")}`;

function repository(files) {
  const project = tempProject({}, IDENTITY);
  git(project.root, "init", "-b", "main");
  commit(project.root, files);
  return { ...project, git: (...args) => git(project.root, ...args), calls: () => project.lines("../home/calls") };
}

test.each(["git clean -fd", "git clean -fdx", "git stash -u", "git stash -u; sleep 1.3; git stash pop", "rm -rf .xe"])(
  "a step runs `%s`: its run goes on, and the others are whole",
  async (command) => {
    const project = repository({
      "ask.yaml": ASK,
      "clean.yaml": `name: clean\nsteps:\n  - ${note("one")}\n  - bash: echo cleaning; sleep 0.1; ${command}\n  - ${note("two")}`,
    });
    await project.catalyst("run", "ask.yaml", "--run-id", "other");
    expect((await project.catalyst("run", "clean.yaml", "--run-id", "r", "--json")).json).toMatchObject({
      status: "completed",
    });
    expect((await project.catalyst("logs", "r")).stdout).toMatch(/printed one.*cleaning.*printed two/s);
    expect((await project.catalyst("logs", "other")).stdout).toContain("printed before");
    expect((await project.catalyst("run", "ask.yaml", "--json")).json.error.code).toBe("ResourceLocked");
    expect((await project.catalyst("approve", "other")).code).toBe(0);
    expect(project.calls()).toEqual(["before", "one", "two", "after"]);
  },
);

test("a run that was committed, went on and was reset publishes once, and stays ended", async () => {
  const project = repository({
    "it.yaml": `name: it\nsteps:\n  - bash: test -e ~/first\n  - ${note("publish")}\n  - bash: test -e ~/second`,
  });
  await project.catalyst("run", "it.yaml", "--run-id", "r");
  commit(project.root, {});
  project.write("../home/first", "");
  expect((await project.catalyst("resume", "r")).code).toBe(1);
  project.git("reset", "--hard");
  project.write("../home/second", "");
  expect((await project.catalyst("resume", "r")).code).toBe(0);

  project.git("reset", "--hard");
  expect((await project.catalyst("resume", "r", "--json")).json.status).toBe("completed");
  project.git("clean", "-fdx");
  expect((await project.catalyst("resume", "r", "--json")).json.error.code).toBe("RunEnded");
  expect([(await project.catalyst("runs", "--json")).json.runs, project.calls()]).toEqual([[], ["publish"]]);
});

test("in a new project a step finds the tree clean, unless runs are tracked", async () => {
  for (const [flags, code] of [
    [[], 0],
    [["--track-runs"], 1],
  ]) {
    const project = repository({ "it.yaml": 'name: it\nsteps:\n  - bash: test -z "$(git status --porcelain)"' });
    await project.catalyst("init", ...flags);
    commit(project.root, {});
    expect((await project.catalyst("init", "--json")).json.written).toEqual([]);
    expect((await project.catalyst("run", "it.yaml")).code).toBe(code);
  }
});

test("the id of an unfinished run stays taken when its folder is deleted, until it is cancelled", async () => {
  const project = repository({ "ask.yaml": ASK });
  const start = async () => {
    rmSync(project.path(".xe"), { recursive: true, force: true });
    return (await project.catalyst("run", "ask.yaml", "--run-id", "r", "--json")).json;
  };
  await start();
  expect((await start()).error).toMatchObject({
    code: "RunIdTaken",
    guidance: expect.stringContaining("catalyst cancel r"),
  });
  await project.catalyst("cancel", "r");
  expect((await start()).status).toBe("paused");
});

test("a shared run that was cleaned away is still claimed and pushed", async () => {
  const project = repository({ "ask.yaml": ASK });
  git(project.base, "clone", "--bare", "project", "origin.git");
  project.git("remote", "add", "origin", "../origin.git");
  await project.catalyst("run", "ask.yaml", "--share", "--run-id", "r");
  project.git("clean", "-fdx");
  expect((await project.catalyst("approve", "r")).code).toBe(0);
  git(project.base, "clone", "origin.git", "other");
  const { json } = await project.start(["approve", "r", "--share", "--json"], { cwd: "../other" }).ended;
  expect([json.error.code, project.calls()]).toEqual(["RunEnded", ["before", "after"]]);
});

describe("a guided run", () => {
  async function begun() {
    const project = guidedProject(TWO_STEPS);
    git(project.root, "init", "-b", "main");
    commit(project.root, {});
    await project.guide("--next");
    project.make("draft.md");
    return { ...project, git: (...args) => git(project.root, ...args) };
  }

  test("outlives git clean, and is found without its folder being named", async () => {
    const project = await begun();
    await project.guide("--complete", "draft");
    project.git("clean", "-fdx");
    const { json, stderr } = await project.catalyst("guide", "p.yml", "--next", "--json");
    expect([json.step, json.runDir, stderr]).toEqual(["final", RUN, expect.stringContaining("--reset")]);
    expect((await project.guide("--reset", "--next")).json.step).toBe("draft");
  });

  test("is neither rewound nor brought back by git reset", async () => {
    const project = await begun();
    commit(project.root, {});
    await project.guide("--complete", "draft");
    project.git("reset", "--hard");
    expect((await project.guide("--next")).json.step).toBe("final");
    project.make("final.md");
    expect((await project.guide("--complete", "final")).json.status).toBe("completed");
    project.git("reset", "--hard");
    project.git("clean", "-fdx");
    expect((await project.guide("--next")).json.error.code).toBe("RunEnded");
    expect((await project.guide("--reset", "--next")).json.step).toBe("draft");
  });
});

describe("the lock of a run that was killed", () => {
  async function killedDuring(steps) {
    const project = tempProject({
      "slow.yaml": `name: slow\nlocks: [db]\nsteps:\n${steps}`,
      "quick.yaml": "name: quick\nlocks: [db]\nsteps: [display: x]",
    });
    const { child, ended } = project.start(["run", "slow.yaml", "--run-id", "r"]);
    await until(() => project.lines("pid").length > 0);
    const pid = Number(project.read("pid"));
    onTestFinished(() => void (isAlive(pid) && process.kill(pid, "SIGKILL")));
    child.kill("SIGKILL");
    await ended;
    return { ...project, pid, rival: async () => (await project.catalyst("run", "quick.yaml", "--json")).json };
  }
  const SLEEPS = "  - { name: migrate, bash: echo $$ > pid; exec sleep 60 }";

  test("is held while its step lives, and the refusal's command frees it", async () => {
    const { pid, rival, catalyst } = await killedDuring(SLEEPS);
    expect((await rival()).error).toMatchObject({
      code: "ResourceLocked",
      message: expect.stringContaining(`"migrate" is still running as process ${pid}`),
      guidance: expect.stringContaining('"catalyst cancel r"'),
    });
    await catalyst("cancel", "r");
    expect([isAlive(pid), (await rival()).status]).toEqual([false, "completed"]);
  });

  test("is free once that step has ended, though a server of an earlier step lives on", async () => {
    const project = await killedDuring(`  - bash: sleep 60 >/dev/null 2>&1 & echo $! > server\n${SLEEPS}`);
    const server = Number(project.read("server"));
    onTestFinished(() => void process.kill(server, "SIGKILL"));
    process.kill(project.pid, "SIGKILL");
    await until(() => !isAlive(project.pid));
    expect([(await project.rival()).status, isAlive(server)]).toEqual(["completed", true]);
  });
});
