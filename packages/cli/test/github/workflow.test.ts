import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { commit, git, has, REPOSITORY, until, writeFiles } from "@catalyst/test-support";
import { agentProject, hasAgent } from "@catalyst/test-support/agents";
import { actionsRunner, hostedProject } from "@catalyst/test-support/github";
import { shell } from "@catalyst/test-support/model";
import { expect, test } from "vitest";

const PNPM = join(REPOSITORY, ".tools/node_modules/.bin");
const CI = { ".github/workflows/ci.yml": "name: CI\non: [pull_request]\njobs: {}\n" };

const PROJECTS = {
  pnpm: {
    agent: "claude",
    isThere: existsSync(PNPM),
    files: {
      "package.json": JSON.stringify({
        scripts: { test: "node --test", lint: "! grep -r var src" },
        devDependencies: { same: "file:vendor/same" },
      }),
      "vendor/same/package.json": '{"name": "same", "version": "1.0.0"}',
      "vendor/same/index.js": 'module.exports = require("node:assert").equal;',
      "src/area.js": "exports.area = (w, h) => w + h;\n",
      "test/square.test.js": 'require("same")(require("../src/area.js").area(2, 2), 4);\n',
      ".gitignore": "node_modules\n",
    },
    source: "src/area.js",
    reproduce: `echo 'require("same")(require("../src/area.js").area(3, 4), 12);' > test/oblong.test.js`,
    test: "pnpm test",
  },
  Python: {
    agent: "codex",
    isThere: existsSync("/usr/lib/python3/dist-packages/pytest"),
    files: {
      "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
      "area.py": "def area(w, h):\n    return w + h\n",
      "tests/test_square.py": "from area import area\ndef test_square():\n    assert area(2, 2) == 4\n",
    },
    source: "area.py",
    reproduce: `printf 'from area import area\\ndef test_oblong():\\n    assert area(3, 4) == 12\\n' > tests/test_oblong.py`,
    test: ".venv/bin/python -m pytest",
  },
};

for (const [name, { agent, isThere, files, source, reproduce, test: testCommand }] of Object.entries(PROJECTS)) {
  test.skipIf(!isThere || !hasAgent(agent) || !has("bwrap") || !has("actionlint"))(
    `the workflow takes an issue of a ${name} project to a merged pull request, with ${agent}`,
    async () => {
      let holdsUp = false;
      const engineer = ({ all, last, afterTool }) => {
        if (all.includes("Review a change that someone else")) return '{"findings": []}';
        if (all.includes("<requests>"))
          return afterTool
            ? '{"replies": [], "summary": "It is in NOTES.md."}'
            : shell(`echo ${/Mention (\w+)/.exec(all)[1]} > NOTES.md`);
        if (afterTool) return `Done. The shell said ${/PASSED|FAILED/.exec(last)}.`;
        if (all.includes("<log check="))
          return holdsUp
            ? shell("touch began; trap '' TERM INT; sleep 600")
            : shell(`unlink began; echo Fixed > ${/Add an entry to (\S+)/.exec(all)[1]}`);
        if (all.includes("these files have")) return shell("printf 'Theirs\\nFixed\\n' > CHANGES.md");
        const work = all.includes("Write a test that fails") ? reproduce : `sed -i 's/w + h/w * h/' ${source}`;
        return shell(`${work}; if ${testCommand} > /dev/null; then echo PASSED; else echo FAILED; fi`);
      };
      const local = await agentProject([agent], engineer);
      // Debian's Python has pytest already, so that no registry is needed.
      local.env.PATH = local.env.PATH.replace(/([^:]*\/node\/bin):/, `$1:${[PNPM, "/usr/bin"].join(delimiter)}:`);
      const project = await hostedProject({ ...files, ...CI }, {}, local);
      const { repo, event } = project;
      for (const port of project.github.ports) await local.admit(port);
      if (name === "pnpm")
        execFileSync("pnpm", ["install", "--lockfile-only"], { cwd: project.root, env: project.env });

      const init = await project.catalyst("init", "--github", "--action", "acme/catalyst@v1");
      expect(init.stdout).toMatch(/gh secret set \w+_API_KEY.*Allow GitHub Actions to create/s);
      commit(project.root, {}, "Set Catalyst up");
      git(project.root, "push");
      // Given an action's folder, actionlint reads its metadata too.
      const lintable = project.read(".github/workflows/catalyst.yml").replace("acme/catalyst@v1", "./action");
      writeFiles(project.root, {
        ".github/workflows/lint.yml": lintable,
        "action/action.yml": readFileSync(join(REPOSITORY, "action.yml")),
      });
      for (const file of ["catalyst", "lint"])
        expect(
          spawnSync("actionlint", [`.github/workflows/${file}.yml`], { cwd: project.root, encoding: "utf8" }),
        ).toMatchObject({ status: 0, stdout: "" });

      const runner = actionsRunner(project, {
        ANTHROPIC_API_KEY: local.env.ANTHROPIC_API_KEY,
        OPENAI_API_KEY: local.env.OPENAI_API_KEY,
      });
      const succeeds = async (...args) => {
        const { code, output } = await runner.run(...args);
        expect(code, output).toBe(0);
        expect(repo.pulls[0]?.talk.map(({ body }) => body).join() ?? "", output).not.toMatch(
          /not mended|Nothing was changed/,
        );
      };
      const issue = repo.open({ title: "area() adds", body: "area(3, 4) gives 7." }, "stranger");
      const status = () => issue.talk.map(({ body }) => body).join("\n----\n");
      const branch = "catalyst/fix-1";

      // What cannot concern Catalyst installs nothing.
      expect((await runner.run(project.comment("Me too"))).code).toBe("skipped");
      expect((await runner.run(event("issues", "labeled", { label: { name: "bug" } }))).code).toBe("skipped");
      expect(await runner.run(event("push", undefined))).toMatchObject({ code: 0, used: ["actions/checkout@v4"] });

      // The default token can neither open the pull request nor read that it cannot.
      const labelled = event("issues", "labeled", { label: { name: "catalyst:fix" } });
      const first = await runner.run(labelled);
      expect([first.code, status()], first.output).toEqual([
        1,
        expect.stringMatching(/has failed.*tokens.*Allow GitHub Actions to create.*\/catalyst resume/s),
      ]);
      repo.actionsMayOpenPulls = true;
      const asked = local.requests.length;
      await succeeds(labelled, { id: first.id, attempt: 2 });
      const pull = repo.item(2);
      expect([local.requests.length, status()]).toEqual([asked, expect.stringContaining("#2 to be merged")]);
      expect(pull.body).toMatch(
        /^Fixes #1.*The shell said PASSED.*Receipt.*a-test-fails.*earlier-tests-pass.*first-tests-pass/s,
      );
      expect(repo.files(pull).map(({ filename }) => filename)).toEqual([
        source,
        /tests?\/\S+/.exec(reproduce.split(">").at(-1))[0],
      ]);

      // A person lets the held checks run, and they fail. The job that mends that is cancelled, and run again.
      const log = "##[group]Run ./lint\nAdd an entry to CHANGES.md\n##[error]Process completed with exit code 1.";
      repo.check({ name: "changes", head_sha: repo.sha(branch), conclusion: "failure", log });
      const failed = event("workflow_run", "completed", { number: 2 });
      holdsUp = true;
      const cancelled = runner.start(failed);
      await until(() => spawnSync("sh", ["-c", "ls .xe/worktrees/*/began"], { cwd: cancelled.workspace }).status === 0);
      cancelled.child.kill("SIGINT");
      expect([(await cancelled.ended).code, status()]).toEqual([130, expect.stringContaining("was stopped")]);
      holdsUp = false;
      await succeeds(failed, { id: cancelled.id, attempt: 2 });
      expect(project.show(`${branch}:CHANGES.md`)).toBe("Fixed");

      // A review has nothing but its summary.
      const review = repo.add(2, "reviews", { state: "CHANGES_REQUESTED", body: "Mention oblongs in the notes." });
      await succeeds(
        event("pull_request_review", "submitted", { number: 2, review: { ...review, state: "changes_requested" } }),
      );
      expect([project.show(`${branch}:NOTES.md`), pull.talk.at(-1).body]).toEqual([
        "oblongs",
        expect.stringContaining(review.html_url),
      ]);

      if (name === "pnpm") {
        git(project.root, "clean", "-fd");
        commit(project.root, { "CHANGES.md": "Theirs\n" });
        git(project.root, "push");
        await succeeds(event("push", undefined));
        expect([project.show(`${branch}:CHANGES.md`), git(project.bare, "rev-parse", `${branch}^2`)]).toEqual([
          "Theirs\nFixed",
          repo.sha("main"),
        ]);
      }

      // Only the push tells of the merge.
      repo.merge(2);
      await succeeds(event("push", undefined));
      expect([issue.talk.length, status(), project.show(`main:${source}`)]).toEqual([
        1,
        expect.stringContaining("has completed"),
        expect.stringContaining("w * h"),
      ]);
      expect((await runner.run(event("push", undefined))).used).toEqual(["actions/checkout@v4"]);
    },
    900_000,
  );
}
