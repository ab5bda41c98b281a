import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { ActionContext } from "@catalyst/definition";
import { scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { Fence } from "../../src/files/fence.js";

const fenceAt = (root: string) => new Fence({ root, cwd: root, playbook: {}, env: {} } as ActionContext);

test("no agent may write any agent's settings, at any depth or through a link", () => {
  const root = scratchFolder();
  symlinkSync("opencode.json", join(root, "link"));
  const settings = [
    ".claude/settings.local.json",
    ".claude/hooks/a.sh",
    ".mcp.json",
    ".codex/config.toml",
    ".gemini/settings.json",
    ".gemini/.env",
    "web/.QWEN/settings.json",
    "opencode.jsonc",
    ".opencode/tools/a.ts",
    "link",
  ];
  const others = ["docs/opencode.json.md", ".gemini/styleguide.md", ".claude/skills/a/SKILL.md", "AGENTS.md"];
  expect([...settings, ...others].filter((path) => fenceAt(root).refusal(path, "write"))).toEqual(settings);
  expect(settings.filter((path) => fenceAt(root).refusal(path, "read"))).toEqual([]);
});

test("a project that lies in an agent's folder is not taken for its settings", () => {
  const root = join(scratchFolder(), ".codex", "worktrees", "shop");
  mkdirSync(root, { recursive: true });
  expect(fenceAt(root).refusal("src/a.ts", "write")).toBeUndefined();
});
