import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { playbookSchema } from "@catalyst/yaml";
import { decodeText } from "@catalyst/yaml/internal";
import { createCatalyst } from "../catalyst.js";
import { CONFIG_SCHEMA } from "../project/config-schema.js";
import { SettingsSection } from "../project/editor-settings.js";
import { stderr, stdout } from "../terminal/io.js";
import { CLAUDE_FILES } from "./init-claude.js";

const STARTER = `# yaml-language-server: $schema=../playbook.schema.json
name: hello
description: A first playbook. Change it, or copy it.

inputs:
  - string: who
    description: Whom to greet
    default: world

steps:
  # A value is always text to bash, whatever quotes or $(…) it holds.
  - name: greeting
    bash: printf 'Hello, %s!' {{who}}
    # The step is done only when its gates pass.
    gates:
      - expression: greeting.stdout.startsWith('Hello')

  # To stop here until someone runs "catalyst approve", add:
  # - checkpoint: Is "{{greeting.stdout}}" right?

  - return:
      greeting: "{{greeting.stdout}}"
`;

const IGNORED = ["runs/locks/", "runs/history/"];
const SCHEMAS = {
  "./.xe/playbook.schema.json": [".xe/playbooks/**/*.yaml", ".xe/playbooks/**/*.yml", "!**/*.test.yaml"],
  "./.xe/config.schema.json": [".xe/config.yaml"],
};

/** Gives a file's new text from its present one, or undefined to leave it be. */
export type FileEdit = (present: string | undefined) => string | undefined;

/** Sets a project up. It changes nothing that the user wrote, so it is safe to repeat. */
export async function init({ json, claude }: { json?: boolean; claude?: boolean }): Promise<number> {
  const { root, host, loader, actions } = await createCatalyst();
  const hasPlaybooks = loader.list({ own: true }).length > 0;
  const edits: Record<string, FileEdit> = {
    ".xe/playbooks/hello.yaml": () => (hasPlaybooks ? undefined : STARTER),
    ".xe/playbook.schema.json": () => `${JSON.stringify(playbookSchema(actions))}\n`,
    ".xe/config.schema.json": () => `${JSON.stringify(CONFIG_SCHEMA)}\n`,
    ".xe/.gitignore": withIgnoreRules,
    ".vscode/settings.json": withSchemas,
    ...(claude ? CLAUDE_FILES : {}),
  };
  const written: string[] = [];
  for (const [file, edit] of Object.entries(edits)) {
    const path = join(root, file);
    const present = existsSync(path) ? readFileSync(path, "utf8") : undefined;
    const text = edit(present);
    if (text === undefined || text === present) continue;
    await host.files.write(path, text);
    if (file.endsWith(".sh")) chmodSync(path, 0o755);
    written.push(file);
  }
  if (json) stdout.json({ root, written });
  else {
    for (const file of written) stdout.line(`Wrote ${file}`);
    stdout.line(
      written.length === 0
        ? "Everything is set up already."
        : claude
          ? "\nNext: put a guided playbook in .claude/playbooks/, and in Claude Code type /sc:run-playbook <file>"
          : `\nNext: catalyst ${hasPlaybooks ? "list" : "run hello"}`,
    );
  }
  return 0;
}

function withIgnoreRules(present = ""): string {
  const lines = decodeText(present)
    .split("\n")
    .map((line) => line.trim());
  const end = present.includes("\r\n") ? "\r\n" : "\n";
  const missing = IGNORED.filter((rule) => !lines.includes(rule)).map((rule) => rule + end);
  return present + (missing.length > 0 && present !== "" && !present.endsWith("\n") ? end : "") + missing.join("");
}

function withSchemas(present = "{}\n"): string | undefined {
  const schemas = SettingsSection.of(present, "yaml.schemas");
  if (!schemas) {
    stderr.line(
      '.vscode/settings.json is not valid JSON, so it was left alone. Correct it, and run "catalyst init" again.',
    );
    return undefined;
  }
  for (const [file, globs] of Object.entries(SCHEMAS)) if (!(file in schemas.present)) schemas.add([file], globs);
  return schemas.text;
}
