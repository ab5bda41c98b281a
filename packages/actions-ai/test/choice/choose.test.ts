import { chmodSync } from "node:fs";
import { join } from "node:path";
import type { Machine } from "@catalyst/definition";
import { scratchFolder, tempProject } from "@catalyst/test-support";
import { agentOf, agentProject, hasAgent } from "@catalyst/test-support/agents";
import { shell, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";
import { choicesFor } from "../../src/choice/choose.js";
import { problemsOf } from "../../src/choice/problems.js";

/** Only the names of these programs are looked at. */
function machineWith(programs: string[], ai: object = {}, env: object = {}, files = {}): Machine {
  const root = scratchFolder({ ...Object.fromEntries(programs.map((name) => [`bin/${name}`, ""])), ...files });
  for (const name of programs) chmodSync(join(root, "bin", name), 0o755);
  return {
    root,
    env: { PATH: join(root, "bin"), HOME: scratchFolder(), ...env },
    settings: { ai },
    playbook: { name: "p" },
  };
}

const KEY = { OPENAI_API_KEY: "made-up" };

test.each([
  [{ command: "mine --acp" }, { use: "codex" }, KEY, "mine --acp"],
  [{ use: "qwen" }, { use: "codex", agent: "mine" }, KEY, "qwen --acp"],
  [{}, { use: "gemini", agent: "mine" }, KEY, "gemini --acp"],
  [{}, { agent: "mine" }, KEY, "mine"],
  [{}, {}, KEY, "codex-acp"],
  [{}, {}, { GEMINI_API_KEY: "made-up" }, "gemini --acp"],
  [{ use: "claude" }, {}, { ANTHROPIC_API_KEY: "made-up" }, "sdk"],
])("a step with %j and the settings %j and the keys %j goes to %s", (step, ai, env, expected) => {
  const [choice] = choicesFor({ via: "agent", ...step }, { tools: [] }, machineWith(["codex-acp", "gemini"], ai, env));
  expect(choice.via === "acp" ? choice.command.join(" ") : choice.via).toBe(expected);
});

test.each([
  ["codex", {}, "gpt-6.1-sol"],
  ["codex", { use: "codex", models: { large: "mine" } }, "mine"],
  ["codex", { use: "gemini", models: { large: "mine" } }, "gpt-6.1-sol"],
  ["qwen", { models: { large: { qwen: "qwen3-max" } } }, "qwen3-max"],
  ["qwen", {}, undefined],
])("for %s with the settings %j, large is %s", (use, ai, model) => {
  const [choice] = choicesFor({ via: "agent", use }, { tools: [], model: "large" }, machineWith([], ai));
  expect(choice.job.model).toBe(model);
});

test.each([
  [{}, {}, /none is installed/],
  [{ use: "opencode" }, {}, /npm install --global opencode-ai/],
  [{ use: "codex" }, { tools: ["Bash(npm test:*)"] }, /cannot be held to the pattern/],
  [{ use: "codex" }, { tools: ["Raed"] }, /Did you mean \\"Read/],
  [{ use: "codex" }, { fallback: [{ use: "qwen" as const, provider: "openai" }] }, /both use and provider/],
  [{ use: "codex" }, { tools: ["Bash"] }, /does not ask before an edit/],
  [{ use: "codex" }, {}, /loads the project's .codex\/config.toml/],
])("%j with %j is told before the run: %s", (step, job, said) => {
  const machine = machineWith(Object.keys(step).length > 0 ? ["codex-acp"] : [], {}, KEY, { ".codex/config.toml": "" });
  expect(JSON.stringify(problemsOf({ via: "agent", ...step }, { tools: [], ...job }, machine))).toMatch(said);
});

test("an Agent SDK that would obey @path in a value is refused", () => {
  const folder = "node_modules/@anthropic-ai/claude-agent-sdk";
  const old = { [`${folder}/package.json`]: '{"version": "0.2.300"}', [`${folder}/index.js`]: "" };
  const machine = machineWith([], {}, { ANTHROPIC_API_KEY: "made-up" }, old);
  expect(problemsOf({ via: "sdk" }, { tools: [] }, machine)).toMatchObject([
    { message: expect.stringContaining("0.2.300 is too old") },
  ]);
});

test("doctor lists the agents that it finds, and how to get the rest", async () => {
  const { env } = machineWith(["codex-acp", "gemini"]);
  const { stdout } = await tempProject({}, { PATH: `${env.PATH}:/usr/bin:/bin`, ...KEY }).catalyst("doctor");
  expect(stdout).toMatch(
    /✓ use: codex: Codex is at .*\n- use: gemini: .*no sign-in.*GEMINI_API_KEY.*\n- use: opencode: .*--global opencode-ai/,
  );
});

test.skipIf(!hasAgent("codex"))(
  "a known agent that is given by its command is held to the step too, and its key is not stored",
  async () => {
    const playbook = JSON.stringify({ name: "p", steps: [{ agent: "Go.", command: "codex-acp" }] });
    const script = [shell("touch shell.txt"), write(".xe/playbooks/new.yaml", "x"), write("fine.txt", "x"), "Done."];
    const project = await agentProject(["codex"], script, { files: { "p.yaml": playbook } });
    expect((await project.catalyst("run", "p.yaml")).code).toBe(0);
    expect(agentOf(project.requests[0])).toBe("codex");
    expect(
      ["shell.txt", ".xe/playbooks/new.yaml", "fine.txt", "../home/.codex/auth.json"].filter(project.exists),
    ).toEqual(["fine.txt"]);
  },
);
