import { join, resolve } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { gitHubFiles, initActionPackage, initProject } from "@catalyst/project/internal";
import { playbookSchema } from "@catalyst/yaml";
import { createCatalyst } from "../compose/catalyst.js";
import { gitHubSetupOf } from "../compose/github-setup.js";
import { schema } from "../generated/settings.js";
import { stderr, stdout } from "../terminal/io.js";

interface InitFlags {
  json?: boolean;
  claude?: boolean;
  trackRuns?: boolean;
  github?: boolean;
  agent?: string;
  action?: string;
}

export async function init({ json, claude, trackRuns, github, agent, action }: InitFlags): Promise<number> {
  if (!github && (agent ?? action) !== undefined)
    throw new CatalystError("--agent and --action are for the workflow.", "InvalidOption", "Add --github.");
  const catalyst = await createCatalyst();
  const { root, host, loader, store, actions } = catalyst;
  const { edits, advice } = github ? await gitHubFiles({ ...(await gitHubSetupOf(catalyst)), agent, action }) : {};
  const hasPlaybooks = loader.list({ own: true }).length > 0;
  const written = await initProject({
    host,
    loader,
    store,
    schemas: { playbook: playbookSchema(actions), settings: schema },
    claude: claude ? { command: resolve(process.argv[1] ?? "") } : undefined,
    trackRuns,
    more: edits,
    warn: (message) => stderr.line(message),
  });
  if (json) stdout.json({ root, written, next: advice });
  else {
    for (const file of written) stdout.line(`Wrote ${file}`);
    stdout.line(
      advice
        ? `\nNext:\n${advice.map((line, index) => `${index + 1}. ${line}`).join("\n")}`
        : written.length === 0
          ? "Everything is set up already."
          : claude
            ? "\nNext: put a guided playbook in .claude/playbooks/, and in Claude Code type /sc:run-playbook <file>"
            : `\nNext: catalyst ${hasPlaybooks ? "list" : "run hello"}`,
    );
  }
  return 0;
}

export function initPackage(folder: string, { json }: { json?: boolean }): number {
  const { root, name, written } = initActionPackage(folder);
  if (json) stdout.json({ root, written });
  else {
    for (const file of written) stdout.line(`Wrote ${join(folder, file)}`);
    stdout.line("\nNext: npm install && npm run build");
    stdout.line(`Then install "${name}" in a project, and list it under "actions" in .xe/config.yaml.`);
  }
  return 0;
}
