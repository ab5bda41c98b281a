import { execFile, execSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CORPUS, commit, git, publish, REPOSITORY } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { modelServer, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";

const TASKS = ".xe/features/csv-export/tasks.md";
const MAKEFILE = { Makefile: "test:\n\tgrep -q right export.txt\n" };

/** Writes a poor first draft of the specification and of the code, and mends each when a gate says so. */
function engineer({ all, last, afterTool }) {
  if (all.includes("Review a change that someone else")) return '{"findings": []}';
  if (afterTool) return "It is ready.";
  const [, file] = /Write (\S+\.md), and/.exec(all) ?? [];
  if (!file) return write("export.txt", last.includes("tests-pass") ? "right" : "wrong");
  const template = /<template>([\s\S]*)<\/template>/.exec(all)[1];
  if (file.endsWith("spec.md") && !last.includes("missing or empty")) return write(file, template);
  const filled = template.replace(/<!--[\s\S]*?-->/g, all.includes("Shorter, please") ? "Short." : "Filled in.");
  return write(file, file === TASKS ? filled.replace("Filled in.", "- [ ] T1 Export") : filled);
}

test("start-rollout-decomposed opens one pull request for each phase, through a kill and a fresh clone", async () => {
  const model = await modelServer(engineer);
  const project = await hostedProject(MAKEFILE, model.env);
  const { repo, github } = project;
  const waitsFor = (result, number) => {
    expect(result.code, result.output).toBe(3);
    expect([repo.pulls.length, (result.json.runs?.[0] ?? result.json).waiting]).toMatchObject([
      number,
      [{ message: expect.stringContaining(`#${number} to be merged`) }],
    ]);
  };
  const resume = () => project.catalyst("resume", "csv", "--json");

  waitsFor(
    await project.catalyst(
      "run",
      "start-rollout-decomposed",
      "--share",
      "--run-id",
      "csv",
      "-i",
      "rollout-id=CSV Export",
      "--json",
    ),
    1,
  );
  waitsFor(await resume(), 1);
  repo.merge(1);
  waitsFor(await project.trigger(project.event("pull_request", "closed", { number: 1 })), 2);
  repo.merge(2);

  const killed = project.start(["resume", "csv"]);
  github.after = (route) =>
    route.endsWith("POST /repos/acme/app/pulls") && killed.child.kill("SIGKILL") ? "drop" : undefined;
  expect([(await killed.ended).signal, repo.pulls.length]).toEqual(["SIGKILL", 3]);
  github.after = () => undefined;
  for (const number of [3, 4, 5]) {
    waitsFor(await resume(), number);
    repo.merge(number);
  }

  expect((await resume()).json).toMatchObject({
    status: "completed",
    outputs: { "pull-requests": repo.pulls.map(({ html_url }) => html_url) },
  });
  expect(github.requests.filter((route) => route === "POST /repos/acme/app/pulls")).toHaveLength(5);
  expect(repo.pulls.map(({ title }) => title)).toEqual(
    ["Research", "Specify", "Plan", "Break down", "Implement"].map((verb) => `${verb} csv-export`),
  );
  expect(project.show("main:.xe/rollouts/rollout-csv-export.md").match(/\[x\]/g)).toHaveLength(5);
  expect([
    project.show("main:export.txt"),
    project.show("main:.xe/features/csv-export/spec.md").includes("<!--"),
  ]).toEqual(["right", false]);
  expect(git(project.bare, "ls-tree", "-r", "--name-only", "main")).not.toContain(".xe/runs");
}, 400_000);

test("start-rollout redoes a rejected document, and ends in one pull request", async () => {
  const model = await modelServer(engineer);
  const project = await hostedProject(MAKEFILE, model.env);
  const first = await project.catalyst("run", "start-rollout", "--run-id", "csv", "-i", "rollout-id=csv-export");
  expect(first.code, first.output).toBe(3);
  expect((await project.catalyst("reject", "csv", "--comment", "Shorter, please")).code).toBe(3);
  const last = await project.catalyst("approve", "csv", "--autonomous", "--json");
  expect(last.json, last.output).toMatchObject({ status: "completed", outputs: { "pr-number": 1 } });
  expect(project.show("catalyst/csv-export/rollout:.xe/features/csv-export/research.md")).toContain("Short.");
}, 400_000);

const RELEASE = "8e06819";
const hasHistory = spawnSync("git", ["cat-file", "-e", RELEASE], { cwd: REPOSITORY }).status === 0;

/** Installs the command of one checkout with the playbooks of another, in place of what the folder had. */
function install(folder: string, commandFrom: string, playbooksFrom: string) {
  const cli = join(commandFrom, "packages/cli");
  rmSync(folder, { recursive: true, force: true });
  for (const part of ["bin", "dist", "package.json"]) cpSync(join(cli, part), join(folder, part), { recursive: true });
  cpSync(join(playbooksFrom, "packages/playbooks"), join(folder, "node_modules/@catalyst/playbooks"), {
    recursive: true,
  });
  const ours = readdirSync(join(cli, "node_modules/@catalyst")).map((name) => `@catalyst/${name}`);
  for (const name of [...ours, ...readdirSync(join(cli, "node_modules"))])
    if (!existsSync(join(folder, "node_modules", name)))
      symlinkSync(join(cli, "node_modules", name), join(folder, "node_modules", name));
}

test.skipIf(!hasHistory).each(["start-rollout", "start-rollout-decomposed"])(
  "%s, paused with the playbooks of the release, goes on to its end after an upgrade",
  async (name) => {
    const model = await modelServer(engineer);
    const project = await hostedProject(MAKEFILE, model.env);
    const folder = join(project.base, "installed");
    const catalyst = async (...args: string[]) => {
      const { stdout, stderr } = await promisify(execFile)(
        process.execPath,
        [join(folder, "bin/catalyst.js"), ...args, "--json"],
        { cwd: project.root, env: project.env },
      ).catch((error) => error);
      return { json: JSON.parse(stdout), output: stderr };
    };
    // With CATALYST_CHECKOUT, the release's own command begins the run.
    execSync(`git archive ${RELEASE} packages/playbooks | tar -x -C "${project.base}"`, { cwd: REPOSITORY });
    install(folder, process.env.CATALYST_CHECKOUT ?? REPOSITORY, project.base);
    let result = await catalyst("run", name, "--run-id", "csv", "-i", "rollout-id=csv-export");
    expect(result.json.status, result.output).toBe("paused");

    install(folder, REPOSITORY, REPOSITORY);
    while (result.json.status === "paused") {
      for (const { number, state } of project.repo.pulls) if (state === "open") project.repo.merge(number);
      result = await catalyst(name === "start-rollout" ? "approve" : "resume", "csv");
    }
    expect(result.json.status, result.output).toBe("completed");
    expect(project.repo.pulls.at(-1).body).toContain("Receipt");
  },
  400_000,
);

async function reviewedPull(files, script, threads) {
  const model = await modelServer(script);
  const project = await hostedProject(files, model.env);
  git(project.root, "checkout", "-b", "feature");
  commit(project.root, { "feature.txt": "draft" });
  git(project.root, "push", "origin", "feature");
  const pull = project.repo.open({ title: "Feature", head: "feature", base: "main" });
  for (let line = 1; line <= threads; line++)
    project.repo.add(1, "remarks", { body: "Add export.txt", path: "feature.txt", line });
  return { project, model, pull, replies: () => pull.remarks.filter((remark) => remark.in_reply_to_id) };
}
const commentIds = (text) => [...new Set(Array.from(text.matchAll(/"commentId": ?(\d{10})/g), ([, id]) => Number(id)))];

test.skipIf(!existsSync(CORPUS))(
  "the original update-pull-request.yaml answers 150 threads from a real event, and pushes the edit",
  async () => {
    const files = {
      ".xe/playbooks/update-pull-request.yaml": readFileSync(join(CORPUS, "catalyst/update-pull-request.yaml"), "utf8"),
      ".xe/config.yaml": "ai:\n  tools: [Read, Write, Edit]\n",
      ".xe/product.md": "A product.",
      ".xe/engineering.md": "Principles.",
    };
    const plan = ({ all, afterTool }) =>
      afterTool
        ? JSON.stringify({
            threads: commentIds(all).map((commentId) => ({ commentId, action: "implement", response: "Done" })),
            summary: "All done",
          })
        : write("export.txt", "right");
    const { project, pull, replies } = await reviewedPull(files, plan, 150);

    const result = await project.trigger(
      project.event("pull_request_review", "submitted", { review: { body: "See the threads" } }),
      { args: ["-i", "ai-platform=Claude"] },
    );
    expect(result.json.runs, result.output).toMatchObject([
      { status: "completed", outputs: { threadsProcessed: 150, threadsRemaining: 0 } },
    ]);
    expect(new Set(replies().map((reply) => reply.in_reply_to_id)).size).toBe(150);
    // On a slow machine, the run also gets a comment that says where it is.
    const summaries = pull.talk.filter(({ body }) => !body.startsWith("Catalyst's run"));
    expect([replies().length, summaries.length, project.show("feature:export.txt")]).toEqual([150, 1, "right"]);
  },
);

test("update-pull-request takes no agent's word for a change, and shows it no stranger's thread", async () => {
  const script = ({ all, last, afterTool }) =>
    last.includes("no file has changed") && !afterTool
      ? write("export.txt", "right")
      : JSON.stringify({
          replies: commentIds(all).map((commentId) => ({ commentId, action: "implement", reply: "Added." })),
        });
  const { project, model, replies } = await reviewedPull(MAKEFILE, script, 2);
  project.repo.add(1, "remarks", { body: "A stranger's wish", path: "feature.txt" }, "stranger");

  const result = await project.trigger(project.comment("/catalyst update"));
  expect(result.json.runs, result.output).toMatchObject([{ status: "completed", outputs: { "threads-answered": 2 } }]);
  expect(replies()[0].body).toContain(`**Done in ${project.repo.sha("feature").slice(0, 7)}**\n\nAdded.`);
  expect([
    project.show("feature:export.txt"),
    model.requests.some(({ all }) => all.includes("stranger's wish")),
  ]).toEqual(["right", false]);
});

test("an issue full of shell, template and path tricks goes through new-blueprint-issue as text", async () => {
  const tricks =
    "$(touch $HOME/ran) `touch $HOME/ran`; {{init-issue-number}} ${{ get('xe://private') }} xe://private ../../x @.xe/private.md";
  const model = await modelServer([
    JSON.stringify({ product: tricks, phases: tricks, workflow: "1. Begin", context: "None" }),
  ]);
  const project = await hostedProject(
    { ".xe/private.md": "Not for the model", ".xe/product.md": "Our product" },
    model.env,
  );
  project.repo.open({ title: tricks, body: ".xe/private.md" }, "stranger");
  project.repo.add(1, "talk", { body: tricks }, "stranger");

  const result = await project.trigger(project.event("issues", "labeled", { label: { name: "catalyst:init" } }));
  expect(result.json.runs, result.output).toMatchObject([{ status: "completed", outputs: { "issue-number": 2 } }]);
  expect(project.repo.item(2)).toMatchObject({
    title: `Blueprint: ${tricks}`,
    body: expect.stringContaining(tricks),
    labels: ["blueprint"],
  });
  const [{ all, tools }] = model.requests;
  expect([all.includes(tricks), all.includes("Our product"), all.includes("Not for the model"), tools]).toEqual([
    true,
    true,
    false,
    [],
  ]);
  expect(project.exists("../home/ran")).toBe(false);
});

test("one change goes to 20 repositories at once, and one that fails stops no other", async () => {
  const project = await hostedProject();
  const names = Array.from({ length: 20 }, (_, at) => `acme/service-${at}`);
  publish(join(project.base, "seed"), join(project.hub, "seed.git"));
  for (const name of names) git(project.hub, "clone", "--bare", "seed.git", `${name}.git`);
  project.github.before = (route) =>
    route === "POST /repos/acme/service-7/pulls" && { status: 403, body: { message: "Repository was archived" } };

  const { json, output } = await project.catalyst(
    "run",
    join(REPOSITORY, "examples/fleet-change.yaml"),
    "--json",
    ...names.flatMap((name) => ["-i", `repositories=${name}`]),
  );
  expect(json, output).toMatchObject({
    status: "completed",
    outputs: { failed: ["acme/service-7: GitHubPermissionDenied"] },
  });
  expect(json.outputs.opened).toEqual(
    names.filter((_, at) => at !== 7).map((name) => `https://github.test/${name}/pull/1`),
  );
  expect(git(join(project.hub, "acme/service-19.git"), "show", "add-security-policy:SECURITY.md")).toContain(
    "security@example.com",
  );
});
