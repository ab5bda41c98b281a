import { execFileSync } from "node:child_process";
import { tempProject, until } from "@catalyst/test-support";
import { mcpClient, pageServer } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const EXPORT = `name: export
inputs: [string: region]
steps:
  - {name: fetch, bash: "echo {{region}} >> requests; printf rows-of-%s {{region}}"}
  - {name: save, file-write: out.txt, content: "{{fetch.stdout}}"}`;

test("rerun takes the earlier inputs, and with --from the earlier results, and leaves that run as it was", async () => {
  const project = tempProject({ "export.yaml": EXPORT });
  await project.catalyst("run", "export.yaml", "-i", "region=eu", "--run-id", "first");
  const before = (await project.catalyst("status", "first", "--steps", "--json")).json;

  project.edit("export.yaml", '"{{fetch.stdout}}"', '"v2 {{fetch.stdout}}"');
  const again = await project.catalyst("rerun", "first", "--from", "save", "--run-id", "second", "--json");
  expect(again.json).toMatchObject({ runId: "second", status: "completed" });
  expect([project.read("out.txt"), project.lines("requests")]).toEqual(["v2 rows-of-eu", ["eu"]]);

  expect((await project.catalyst("rerun", "first")).code).toBe(0);
  expect((await project.catalyst("rerun", "first", "-i", "region=us")).code).toBe(0);
  expect(project.lines("requests")).toEqual(["eu", "eu", "us"]);
  expect((await project.catalyst("status", "first", "--steps", "--json")).json).toEqual(before);

  const refused = await project.catalyst("rerun", "first", "--from", "nowhere", "--json");
  expect([refused.code, refused.json.runId]).toEqual([2, null]);
});

test("a run that had a worktree is rerun in a new one, and with --from in its own", async () => {
  const project = tempProject({
    "app/.xe/playbooks/where.yaml": "name: where\nsteps: [{name: at, bash: pwd}, return: {at: '{{at.stdout}}'}]",
  });
  const git = (...args) => execFileSync("git", args, { cwd: project.root, env: project.env });
  git("init", "-q");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start");
  const at = async (...args) => (await project.start([...args, "--json"], { cwd: "app" }).ended).json.outputs.at;
  expect(await at("run", "where", "--worktree", "--run-id", "a")).toMatch(/\/a\/app\n$/);
  expect(await at("rerun", "a", "--run-id", "b")).toMatch(/\/b\/app\n$/);
  expect(await at("rerun", "a", "--from", "at")).toMatch(/\/a\/app\n$/);
});

test("--env-file starts at the working directory, gives secrets, and is read again on resume", async () => {
  const project = tempProject({
    ".xe/playbooks/use.yaml": `name: use
secrets: [TOKEN]
steps: [bash: 'echo "$TOKEN" >> seen', checkpoint: Go?, bash: 'echo "$TOKEN again" >> seen']`,
    "deploy/prod.env": "\uFEFFTOKEN=first-T0ken\r\n",
  });
  const paused = await project.start(["run", "use", "--run-id", "r", "--env-file", "prod.env"], { cwd: "deploy" })
    .ended;
  expect(paused.code).toBe(3);
  project.write("deploy/prod.env", "TOKEN=second-T0ken\n");
  expect((await project.catalyst("approve", "r")).code).toBe(0);
  expect(project.lines("seen")).toEqual(["first-T0ken", "second-T0ken again"]);
  const missing = await project.catalyst("run", "use", "--env-file", "none.env", "--json");
  // Some versions of Node look for this flag among a script's arguments too, and are the first to refuse.
  expect([missing.code > 0, missing.stderr]).toEqual([true, expect.stringContaining("none.env")]);
});

test("MCP and the page rerun too, and only a server that may approve can take over earlier results", async () => {
  const project = tempProject({ "export.yaml": EXPORT });
  await project.catalyst("run", "export.yaml", "-i", "region=eu", "--run-id", "first");
  const { call } = await mcpClient(project);
  expect(await call("rerun", { runId: "first", inputs: { region: "us" }, wait: 50 })).toMatchObject({
    status: "completed",
  });
  expect(await call("rerun", { runId: "first", from: "save" })).toMatchObject({ isError: true });
  expect(project.read("out.txt")).toBe("rows-of-us");

  const trusted = await mcpClient(project, "--allow-approve");
  await trusted.call("rerun", { runId: "first", from: "save", wait: 50 });
  expect([project.read("out.txt"), project.lines("requests")]).toEqual(["rows-of-eu", ["eu", "us"]]);

  const page = await pageServer(project);
  expect((await page.post("rerun", { run: "first" })).runId).toMatch(/^\d/);
  await until(() => project.lines("requests").length === 3);
  expect(project.lines("requests").at(-1)).toBe("eu");
});
