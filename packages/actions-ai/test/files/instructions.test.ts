import { rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { aiProject } from "../project.js";

const FILES = { "AGENTS.md": "\uFEFFUse tabs.\r\n", "CLAUDE.md": "Use tabs.", "web/CLAUDE.md": "Use hooks." };
const steps = [{ "ai-prompt": "Go.", provider: "ollama", tools: ["Read"], cwd: "web" }];

test("a new project's agent gets the instructions down to its folder, each once, and an older project's does not", async () => {
  const project = await aiProject(steps, ["ok"], FILES);
  await project.run();
  expect(project.requests[0].all).toBe("Go.");

  project.write("p.yaml", project.read(".xe/playbooks/p.yaml"));
  rmSync(project.path(".xe"), { recursive: true });
  await project.catalyst("init");
  await project.catalyst("run", "p.yaml");
  expect(project.requests[1].all.match(/>\nUse \w+\.\n<|Go\./g)).toEqual([
    ">\nUse tabs.\n<",
    ">\nUse hooks.\n<",
    "Go.",
  ]);
});

test("instructions that are a link to elsewhere stay out of the prompt", async () => {
  const project = await aiProject([{ "ai-prompt": "Go.", instructions: true }], ["ok"], {
    "../private.md": "for nobody",
    ".env": "KEY=1",
  });
  symlinkSync("../private.md", project.path("AGENTS.md"));
  symlinkSync(".env", project.path("CLAUDE.md"));
  await project.run();
  expect(project.requests[0].all).toBe("Go.");
});
