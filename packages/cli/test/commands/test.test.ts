import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, has, REPOSITORY, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const DEPLOY = `name: deploy
inputs: [{ string: env, default: test }]
steps:
  - name: build
    bash: echo built | tee -a ran
  - script: set("tag", "v1")
  - name: live
    if: env === 'prod'
    then:
      - name: ask
        checkpoint: Ship <b>"{{tag}}"</b>?
  - { name: flaky, bash: exit 3, errorPolicy: Continue }
  - return: { said: "{{build.stdout}}", tag: "{{tag}}" }
`;
const testOf = (said) => `stubs:
  - { action: bash, value: { stdout: built } }
  - { action: script, set: { tag: v1 } }
tests:
  - name: says <what> it built
    expect: { outputs: { said: ${said} } }
`;

test("every playbook that we ship has tests, and they pass", async () => {
  const shipped = join(REPOSITORY, "packages/playbooks/playbooks");
  const names = readdirSync(shipped).filter((file) => !/^_|\.test\./.test(file));
  expect(names.filter((file) => !existsSync(join(shipped, file.replace(".yaml", ".test.yaml"))))).toEqual([]);
  const { code, json } = await tempProject().catalyst("test", shipped, join(REPOSITORY, "examples"), "--json");
  expect([json.tests.filter(({ passed }) => !passed), json.diagnostics, code]).toEqual([[], [], 0]);
  // Where these two gates of `fix` would be skipped, it has failed before them.
  expect(json.untaken.map(({ label }) => label)).toEqual([
    "a-test-fails: when it is skipped",
    "first-tests-pass: when it is skipped",
  ]);
});

test("a what-if walk supposes a repository and a sandbox", async () => {
  const project = tempProject({ "it.yaml": 'name: it\nsteps: [return: "${{ $run.canSnapshot && $run.canSandbox }}"]' });
  expect((await project.catalyst("run", "it.yaml", "--what-if", "--json")).json.outputs).toEqual({ result: true });
});

test("a wrong expectation gives a difference and exit 1, and an untaken branch is named", async () => {
  const project = tempProject({ ".xe/playbooks/deploy.yaml": DEPLOY, "node_modules/x/a.test.yaml": "[" });
  expect(await project.catalyst("test")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no tests in this project"),
  });
  project.write(".xe/playbooks/deploy.test.yaml", testOf("broken"));
  const failed = await project.catalyst("test", "--junit", "out/junit.xml");
  expect([failed.code, failed.stdout]).toEqual([
    1,
    expect.stringMatching(/deploy.test.yaml:5\n\s+outputs.said\n\s+- expected: "broken"\n\s+\+ received: "built"/),
  ]);
  expect(project.read("out/junit.xml")).toMatch(
    /tests="1" failures="1".*name="says &#60;what&#62; it built".*<failure/s,
  );

  project.write(".xe/playbooks/deploy.test.yaml", `\uFEFF${testOf("built").replaceAll("\n", "\r\n")}`);
  expect(await project.catalyst("test", "deploy")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("deploy.yaml:10  live: then"),
  });
  project.edit(".xe/playbooks/deploy.test.yaml", "expect:", "expcet:");
  expect(await project.catalyst("test")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("deploy.test.yaml:6:5"),
  });
  expect([project.exists("ran"), project.exists(".xe/runs")]).toEqual([false, false]);
});

test("a real run becomes a test that passes, and fails once the playbook changes", async () => {
  const project = tempProject({ ".xe/playbooks/deploy.yaml": DEPLOY });
  await project.catalyst("run", "deploy", "--run-id", "real", "-i", "env=prod");
  const { stdout: mermaid } = await project.catalyst("graph", "real");
  expect(mermaid).toContain('["◆ ask<br/>checkpoint: Ship #60;b#62;#34;{{tag}}#34;#60;/b#62;?"]');
  expect(mermaid).toMatch(/n0 --> n1\n.*class n0,n1 completed/s);
  expect((await project.catalyst("graph", "deploy", "--format", "svg")).stdout).toMatch(/^<svg .*Ship &#60;b/s);
  expect((await project.catalyst("graph", "deplo")).stderr).toContain('Did you mean "deploy"');

  await project.catalyst("approve", "real");
  expect(await project.catalyst("test", "--from-run", "real")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Saved .xe/playbooks/deploy.test.yaml"),
  });
  project.edit(".xe/playbooks/deploy.yaml", 'tag: "{{tag}}"', 'tag: "x{{tag}}"');
  expect([(await project.catalyst("test")).code, project.lines("ran")]).toEqual([1, ["built"]]);
});

test("what-if walks a whole rollout with no token, key or repository", async () => {
  const { json } = await tempProject({}, { GITHUB_API_URL: "http://127.0.0.1:1" }).catalyst(
    "run",
    "start-rollout-decomposed",
    "-i",
    "rollout-id=csv",
    "--what-if",
    "--json",
  );
  const titles = json.steps.filter(({ action }) => action === "github-pr-create").map(({ config }) => config.title);
  expect([json.error, titles]).toEqual([
    null,
    ["Research csv", "Specify csv", "Plan csv", "Break down csv", "Implement csv"],
  ]);
});

test.skipIf(!existsSync(CORPUS) || !has("unshare") || !has("strace"))(
  "what-if on kitchen-sink.yaml starts no program, connects nowhere and writes no file",
  async () => {
    const project = tempProject({ ".xe/product.md": "A product" });
    const under = [
      "unshare",
      "-n",
      "strace",
      "-f",
      "-qq",
      "-o",
      join(project.base, "calls"),
      "-e",
      "trace=execve,connect,openat,mkdir,mkdirat,rename,renameat,unlink,unlinkat",
    ];
    const { json, output } = await project.start(
      ["run", join(CORPUS, "catalyst/kitchen-sink.yaml"), "--what-if", "--json"],
      { under },
    ).ended;
    expect([json.error, json.outputs["error-encountered"]], output.slice(-2000)).toEqual([null, undefined]);
    expect(json.steps.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["bash", "script", "file-write", "http-post", "ai-prompt", "github-repo"]),
    );
    const changes = project
      .lines("../calls")
      .filter((call) => /^\d+ +(execve|connect|mkdir|rename|unlink)|O_WRONLY|O_RDWR/.test(call));
    expect(changes).toEqual([expect.stringContaining(`execve("${process.execPath}"`)]);
  },
);
