import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { guidedProject, RUN, TWO_STEPS } from "@catalyst/test-support";
import { call, modelServer, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";

test("--auto has our own agent do each step inside its gates, and stops at one that it cannot do", async () => {
  const server = await modelServer(["done", write(`${RUN}/draft.md`, "x"), "done"]);
  const project = guidedProject(TWO_STEPS, {}, server.env);
  expect(await project.guide("--auto")).toMatchObject({
    code: 3,
    json: { steps: { draft: "completed", final: "failed" } },
  });
  expect(server.requests[1].last).toMatch(/draft.md.*does not exist/);
  expect(server.requests).toHaveLength(6);
});

test("init --claude keeps the user's settings, and Claude Code itself runs the skill and the hooks", async () => {
  const server = await modelServer([
    call("Bash", { command: "echo $DEPLOY_TOKEN password=swordfish" }),
    call("Bash", { command: "exit 3" }),
    "done",
  ]);
  const mine = {
    env: { A: "1" },
    hooks: { PreToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "true" }] }] },
  };
  const files = {
    ".claude/settings.json": JSON.stringify(mine),
    ".xe/config.yaml": "ai: {claudeSettings: [project]}",
    "o.yaml": JSON.stringify({ name: "o", steps: [{ "claude-prompt": "Go.", tools: ["Bash", "Skill"] }] }),
  };
  const project = guidedProject(TWO_STEPS, files, { ...server.env, DEPLOY_TOKEN: "made-up-deploy-value" });
  await project.catalyst("init", "--claude");
  expect((await project.catalyst("init", "--claude", "--json")).json.written).toEqual([]);
  const settings = JSON.parse(project.read(".claude/settings.json"));
  expect([settings.env, settings.hooks.PreToolUse[0]]).toEqual([mine.env, mine.hooks.PreToolUse[0]]);

  await project.guide("--next");
  expect((await project.catalyst("run", "o.yaml")).code).toBe(0);
  expect(JSON.stringify(server.requests[0].body).match(/sc.run-playbook/g)).toContain("sc:run-playbook");
  const hooked = project.events().filter(({ data }) => data.session_id);
  expect(hooked.map(({ type }) => type)).toEqual([
    "user_prompt_submit",
    "pre_tool_use",
    "post_tool_use",
    "pre_tool_use",
    "post_tool_use_failure",
  ]);
  expect(hooked[2].data.tool_response.stdout).toBe("*** password=***");
});

test("a hook is silent and exits 0 whatever it is given, and also when its script is gone", async () => {
  const project = guidedProject(TWO_STEPS);
  await project.catalyst("init", "--claude");
  const { command } = JSON.parse(project.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const fire = (input: string) =>
    spawnSync("sh", ["-c", command], {
      input,
      encoding: "utf8",
      cwd: project.root,
      env: { ...project.env, CLAUDE_PROJECT_DIR: project.root },
    });
  for (const input of ["", "{", '{"session_id": "../up"}', '{"session_id": "s"}'])
    expect(fire(input)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect([readdirSync(project.path(".claude/runs")), project.exists(".claude/up")]).toEqual([["s"], false]);
  rmSync(project.path(".claude/hooks"), { recursive: true });
  expect(fire("{}").status).toBe(0);
});

test("--auto stops an agent that edits the guided playbook", async () => {
  const server = await modelServer([
    call("Bash", { command: "echo >> .claude/playbooks/p.yml" }),
    write(`${RUN}/draft.md`, "x"),
    "done",
  ]);
  const project = guidedProject(TWO_STEPS, { ".xe/config.yaml": "ai: {tools: [Bash, Write]}" }, server.env);
  const stopped = {
    code: 3,
    json: { steps: { draft: "running" } },
    stderr: expect.stringContaining("ProtectedFileChanged"),
  };
  expect(await project.guide("--auto")).toMatchObject(stopped);
});
