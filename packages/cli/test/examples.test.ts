import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { commit, git, REPOSITORY, tempProject } from "@catalyst/test-support";
import { modelServer, write } from "@catalyst/test-support/model";
import { expect, onTestFinished, test } from "vitest";

const example = (name) => ({
  [`.xe/playbooks/${name}.yaml`]: readFileSync(join(REPOSITORY, "examples", `${name}.yaml`), "utf8"),
});

test("the release refuses uncommitted work, takes its tag back when publishing fails, and then goes out", async () => {
  const project = tempProject(
    {
      ...example("release"),
      ".gitignore": ".xe/runs/\n",
      "package.json": JSON.stringify({ scripts: { test: "true", release: "test -e ../up && echo >> ../published" } }),
    },
    { npm_config_update_notifier: "false" },
  );
  const git = (...args) => execFileSync("git", args, { cwd: project.root, env: project.env, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  git("init", "-q", "--bare", "../origin");
  git("remote", "add", "origin", "../origin");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("add", ".");
  git("commit", "-qm", "Add the first feature");
  const tags = () => [git("tag"), git("-C", "../origin", "tag")];

  project.write("notes.txt", "unsaved");
  const dirty = await project.catalyst("run", "release", "-i", "version=1.0.0", "--run-id", "dirty", "--json");
  expect(dirty.json.error.code).toBe("UncommittedWork");

  git("stash", "-uq");
  const asked = await project.catalyst("rerun", "dirty", "--run-id", "down", "--json");
  expect(asked.json.waiting[0].message).toBe("Release 1.0.0 from main?\n\n- Add the first feature\n");
  expect([(await project.catalyst("approve", "down", "--json")).json.error.code, tags()]).toEqual([
    "NotReleased",
    ["", ""],
  ]);

  project.write("../up", "");
  expect((await project.catalyst("rerun", "down", "--autonomous", "--json")).json.outputs).toEqual({ tag: "v1.0.0" });
  expect([tags(), project.lines("../published")]).toEqual([["v1.0.0\n", "v1.0.0\n"], ["1.0.0"]]);
}, 120_000);

test("the export gets 200 customers through failures, and a rerun of its last step makes no request", async () => {
  const seen = [];
  const server = createServer(({ url, headers }, response) => {
    const first = !seen.includes(url);
    seen.push(url);
    const page = Number(/page=(\d+)/.exec(url)?.[1]);
    const id = Number(/\/(\d+)$/.exec(url)?.[1]);
    if (headers.authorization !== "Bearer s3cr3t-T0ken") return response.writeHead(401).end();
    if (first && id % 50 === 7) return response.writeHead(503, { "retry-after": "0" }).end();
    const body = page
      ? { ids: Array.from({ length: 50 }, (_, at) => page * 50 - 49 + at), next: page < 4 ? page + 1 : null }
      : { id, name: id === 1 ? "=1+1" : `Shop ${id}, Ltd`, email: `${id}@example.com` };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const project = tempProject({ ...example("export"), ".env": '\uFEFFexport API_TOKEN="s3cr3t-T0ken"\r\n' });

  const api = `api=http://127.0.0.1:${server.address().port}`;
  expect((await project.catalyst("run", "export", "-i", api, "--run-id", "first", "--json")).json.error).toBeNull();
  const rows = project.lines("customers.csv").map((row) => row.trim());
  expect([rows.length, seen.length]).toEqual([201, 4 + 200 + 4]);
  expect([rows[1], rows[200]]).toEqual([expect.stringContaining("'=1+1"), '200,"Shop 200, Ltd",200@example.com']);
  const before = (await project.catalyst("status", "first", "--steps", "--json")).stdout;
  expect(before).not.toContain("s3cr3t");

  project.edit(".xe/playbooks/export.yaml", "[id, name, email]", "[email]");
  expect((await project.catalyst("rerun", "first", "--from", "save")).code).toBe(0);
  expect([project.lines("customers.csv")[200].trim(), seen.length]).toEqual(["200@example.com", 208]);
  expect((await project.catalyst("status", "first", "--steps", "--json")).stdout).toBe(before);
}, 120_000);

test("the backlog gives each of ten items a branch, past one that wrecks its tree, one that fails and one that waits", async () => {
  const inFlight = { now: 0, most: 0 };
  const model = await modelServer(async ({ all, last, afterTool }) => {
    const [, id] = /Build (\w+)/.exec(all);
    inFlight.most = Math.max(inFlight.most, ++inFlight.now);
    await new Promise((resolve) => setTimeout(resolve, 200));
    inFlight.now--;
    if (afterTool) return "Done.";
    const wrecks = id === "fails" || (id === "wrecks" && !last.includes("did not pass"));
    return wrecks ? write("src/base.txt", "wrecked") : write(`src/${id}.txt`, id);
  });
  const ids = ["a", "wrecks", "b", "waits", "fails", "c", "d", "e", "f", "g"];
  const project = tempProject(example("backlog"), model.env);
  git(project.root, "init", "-b", "main");
  for (const [key, value] of [
    ["name", "Test"],
    ["email", "test@example.com"],
  ])
    git(project.root, "config", `user.${key}`, value);
  commit(project.root, {
    ".xe/config.yaml": "ai: {provider: openai, model: scripted}",
    ".xe/.gitignore": "runs/\n",
    "backlog.yaml": JSON.stringify(ids.map((id) => ({ id, task: `Build ${id}`, review: id === "waits" || undefined }))),
    "package.json": '{"scripts": {"test": "grep -qx sound src/base.txt"}}',
    "src/base.txt": "sound\n",
  });
  project.write("notes.txt", "not committed");

  const { json } = await project.catalyst("run", "backlog", "--run-id", "r", "--json");
  expect(json).toMatchObject({
    status: "paused",
    waiting: [{ step: "items/3/review" }],
    failures: [{ code: "GateFailed", items: ["fails"] }],
  });
  expect(inFlight.most).toBeLessThanOrEqual(4);
  expect((await project.catalyst("diff", "r", "items/3/review", "--json")).json.files).toMatchObject([
    { path: "src/waits.txt" },
  ]);

  expect((await project.catalyst("approve", "r")).code).toBe(1);
  expect((await project.catalyst("resume", "r", "--skip", "items/4")).code).toBe(0);
  const changed = ids.map((id) => git(project.root, "diff", "--name-only", "main", `backlog/${id}`).trim());
  expect(changed).toEqual(ids.map((id) => (id === "fails" ? "" : `src/${id}.txt`)));
  expect(git(project.root, "status", "--porcelain", "--branch").trim()).toBe("## main\n?? notes.txt");
  expect(git(project.root, "worktree", "list").trim().split("\n")).toHaveLength(1);

  const { agents, gates } = (await project.catalyst("receipt", "r", "--json")).json;
  expect(agents.find(({ items }) => items[0] === "wrecks")).toMatchObject({
    agent: "ai-prompt",
    models: ["scripted"],
    tokens: 440,
  });
  expect(gates.filter(({ passed, final }) => passed && final)).toHaveLength(9);
});
