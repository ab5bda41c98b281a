import { spawnSync } from "node:child_process";
import { has } from "@catalyst/test-support";
import { ACTIONS_TOKEN, hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

const WORKFLOW = ".github/workflows/catalyst.yml";
const OWN = `name: own
triggers:
  - { event: issues, action: labeled, args: { label: ["it's", "b"] } }
  - { event: pull_request, action: opened }
  - { event: release }
  - { event: schedule, args: { schedule: 0 3 * * * } }
  - { event: webhook }
steps: [bash: "true"]`;

test.skipIf(!has("actionlint")).each([
  [{ "package.json": "{}", "yarn.lock": "", ".nvmrc": "20" }, "yarn install"],
  [{ "pyproject.toml": "", "uv.lock": "" }, "uv sync"],
  [{ "pyproject.toml": "[build-system]\r\n[project.optional-dependencies]\r\ndev = []\r\n" }, "-e '.[dev]'"],
  [{ "go.mod": "", Gemfile: "" }, "go mod download && bundle install"],
])("init --github fits %j, and the project's own triggers", async (files, setup) => {
  const settings = "\uFEFF# Mine\r\nai:\r\n  use: gemini";
  const ci = {
    ".github/workflows/a.yaml": '\uFEFFname: "Build: all" # why\r\non: [push]\r\n',
    ".github/workflows/b.yml": "on: pull_request\n",
  };
  const project = await hostedProject({ ...files, ...ci, ".xe/playbooks/own.yaml": OWN, ".xe/config.yaml": settings });
  expect((await project.catalyst("init", "--github")).stdout).toMatch(/GEMINI_API_KEY.*CATALYST_REPOSITORY/s);
  expect(project.read(".xe/config.yaml")).toContain(setup);
  expect(project.read(".xe/config.yaml").startsWith(`${settings}\r\nworktrees:\r\n`)).toBe(true);
  expect(project.read(WORKFLOW)).toMatch(
    /\[closed, opened\].*release:.*"Build: all", ".github\/workflows\/b.yml".*0 3 \* \* \*.*'it''s'/s,
  );
  expect(spawnSync("actionlint", [WORKFLOW], { cwd: project.root, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect((await project.catalyst("init", "--github", "--json")).json.written).toEqual([]);
});

test("doctor --github names what is missing, and init leaves an edited workflow alone", async () => {
  const project = await hostedProject();
  const problems = async (env = {}) => {
    const { json } = await project.start(["doctor", "--github", "--json"], { env }).ended;
    return json.checks.filter(({ status }) => status === "problem").map(({ name }) => name);
  };
  expect(await problems()).toEqual(["workflow", "pull requests", "agent's key"]);
  expect((await project.catalyst("init", "--github", "--agent", "codx")).output).toContain('Did you mean "codex"');
  await project.catalyst("init", "--github", "--agent", "codex");
  project.repo.secrets = ["OPENAI_API_KEY", "CATALYST_TOKEN"];
  expect([await problems(), await problems({ GITHUB_TOKEN: ACTIONS_TOKEN })]).toEqual([[], []]);
  expect(await problems({ GITHUB_TOKEN: "wrong" })).toEqual(["github"]);

  project.write(".xe/playbooks/own.yaml", OWN);
  expect(await problems()).toEqual(["workflow"]);
  project.edit(WORKFLOW, "budget=10", "budget=2");
  expect((await project.catalyst("init", "--github")).stderr).toContain("has been edited");
  expect(project.read(WORKFLOW)).toContain("budget=2");
});
