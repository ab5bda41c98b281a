// The real Claude Code, with nobody to ask, and a scripted model that does what each step's prompt says.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CLI, REPOSITORY, TWO_STEPS } from "@catalyst/test-support";
import { agentProject, canIsolate } from "@catalyst/test-support/agents";
import { call, type Reply, type Script, shell, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";

const sdk = createRequire(join(REPOSITORY, "packages/actions-ai/package.json")).resolve(
  "@anthropic-ai/claude-agent-sdk",
);
const CLAUDE = join(`${dirname(sdk)}-${process.platform}-${process.arch}`, "claude");
const withClaude = test.skipIf(!existsSync(CLAUDE) || !canIsolate());

async function claudeProject(script: Script) {
  const project = await agentProject([], script, { files: { ".claude/playbooks/p.yml": JSON.stringify(TWO_STEPS) } });
  symlinkSync(CLI, join(project.base, "bin", "catalyst"));
  const claude = async (...args: string[]) => {
    const [program, ...words] = [...project.under, CLAUDE, "--print", "--output-format=json", ...args];
    const child = spawn(program, words, { cwd: project.root, env: project.env, stdio: ["ignore", "pipe", "inherit"] });
    const [chunks] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    return JSON.parse(Buffer.concat(chunks).toString());
  };
  const runs = async () =>
    (await project.catalyst("runs", "--json")).json.runs.map(({ status }: { status: string }) => status);
  return { ...project, claude, runs };
}

withClaude("through the skill, two sessions each complete a run of their own", async () => {
  const pending: Reply[] = [];
  let giveUp = true;
  const project = await claudeProject(({ last, afterTool }) => {
    if (!afterTool) return shell("catalyst guide p.yml --resume");
    const [, step, folder, done] = /STEP: (\w+)[\s\S]*under (\S+):[\s\S]*When it is done: (.*)/.exec(last) ?? [];
    if (step && !giveUp)
      pending.push(
        write(`${folder}${step}.md`, "x"),
        shell(done),
        ...(step === "draft" ? [shell("catalyst guide p.yml --next")] : []),
      );
    return pending.shift() ?? "That is all.";
  });
  await project.catalyst("init", "--claude");

  const first = await project.claude("--permission-mode=default", "/sc:run-playbook p.yml");
  giveUp = false;
  const second = await project.claude("--permission-mode=default", "/sc:run-playbook p.yml");
  expect(second).toMatchObject({ result: "That is all.", permission_denials: [] });
  expect(await project.runs()).toEqual(["completed", "paused"]);
  expect(project.requests.at(-1)?.all).toContain(`add --run-dir .xe/guided/session-${first.session_id}`);
  for (const { session_id } of [first, second]) {
    const events = project.lines(`.xe/guided/session-${session_id}/events.jsonl`).map((line) => JSON.parse(line));
    expect([...new Set(events.flatMap(({ data }) => data.session_id ?? []))]).toEqual([session_id]);
  }
});

withClaude("through MCP, a session completes a playbook", async () => {
  const playbook = "p.yml";
  const next = call("mcp__catalyst__next", { playbook });
  const pending: Reply[] = [next];
  const project = await claudeProject(({ last }) => {
    const [, step] = /STEP: (\w+)/.exec(last) ?? [];
    const [, folder] = /"runDir":\s*"([^"]+)/.exec(last) ?? [];
    if (step)
      pending.push(
        write(`${folder}/${step}.md`, "x"),
        call("mcp__catalyst__complete", { playbook, step }),
        ...(step === "draft" ? [next] : []),
      );
    return pending.shift() ?? "That is all.";
  });
  const servers = JSON.stringify({ mcpServers: { catalyst: { command: "catalyst", args: ["mcp"] } } });
  const result = await project.claude(
    `--mcp-config=${servers}`,
    "--allowedTools=mcp__catalyst",
    "--permission-mode=acceptEdits",
    "Work through p.yml.",
  );
  expect(result).toMatchObject({ result: "That is all.", permission_denials: [] });
  expect(await project.runs()).toEqual(["completed"]);
});
