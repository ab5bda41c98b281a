import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Host, ProjectPlaybooks, RunStore } from "@catalyst/definition";
import { claudeFiles } from "./claude.js";
import { SettingsSection } from "./editor-settings.js";
import type { FileEdit } from "./file-edit.js";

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

/** Safer defaults, which only a project with no `.xe/` gets, so that none of its playbooks can depend on the others. */
const NEW_SETTINGS = `# yaml-language-server: $schema=./config.schema.json
ai:
  # An agent gets AGENTS.md or CLAUDE.md with its prompt.
  instructions: true
defaults:
  # A script stops at its first command that fails.
  bash: { strict: true }
validate:
  # "catalyst validate --strict" fails for hints too.
  hints: true
`;

const SCHEMAS = {
  "./.xe/playbook.schema.json": [".xe/playbooks/**/*.yaml", ".xe/playbooks/**/*.yml", "!**/*.test.yaml"],
  "./.xe/config.schema.json": [".xe/config.yaml"],
};

export interface InitOptions {
  host: Host;
  loader: ProjectPlaybooks;
  store: RunStore;
  /** The JSON Schemas that editors get. */
  schemas: { playbook: object; settings: object };
  /** Also sets Claude Code up, with hooks that call the command at this path. */
  claude?: { command: string };
  /** More edits, which are made after the usual ones. */
  more?: Record<string, FileEdit>;
  /** Lets a new project's unfinished runs be committed. */
  trackRuns?: boolean;
  warn(message: string): void;
}

/** Sets a project up, and gives the files that it wrote. It changes nothing that the user wrote, so it is safe to repeat. */
export async function initProject(options: InitOptions): Promise<string[]> {
  const { host, loader, schemas, claude, warn } = options;
  const { root } = host;
  const isNew = !existsSync(join(root, ".xe"));
  const hasPlaybooks = loader.list({ own: true }).length > 0;
  const edits: Record<string, FileEdit> = {
    ".xe/playbooks/hello.yaml": () => (hasPlaybooks ? undefined : STARTER),
    ".xe/config.yaml": () => (isNew ? NEW_SETTINGS : undefined),
    ".xe/playbook.schema.json": () => `${JSON.stringify(schemas.playbook)}\n`,
    ".xe/config.schema.json": () => `${JSON.stringify(schemas.settings)}\n`,
    ".xe/.gitignore": (present) => withIgnoreRules(present ?? "", ignoreRules(options, isNew, present ?? "")),
    ".vscode/settings.json": withSchemas,
    ...(claude ? claudeFiles(claude.command) : {}),
  };
  const written: string[] = [];
  for (const [file, edit] of [edits, options.more ?? {}].flatMap((some) => Object.entries(some))) {
    const path = join(root, file);
    const present = existsSync(path) ? readFileSync(path, "utf8") : undefined;
    const text = edit(present, warn);
    if (text === undefined || text === present) continue;
    await host.files.write(path, text);
    if (file.endsWith(".sh")) chmodSync(path, 0o755);
    written.push(file);
  }
  return [...new Set(written)];
}

/** A project that is already there may count on committing its runs, so only a new one ignores them all. */
function ignoreRules(
  { host, store: { runFolder }, trackRuns, warn }: InitOptions,
  isNew: boolean,
  present: string,
): string[] {
  if (!runFolder) return [];
  const ruleFor = (folder: string): string => `${relative(join(host.root, ".xe"), folder).replaceAll(sep, "/")}/`;
  // Anchored, since a folder of playbooks may have the same name.
  const all = `/${ruleFor(runFolder.path)}`;
  if (!linesOf(present).includes(all)) return isNew && !trackRuns ? [all] : runFolder.uncommitted.map(ruleFor);
  if (trackRuns) warn(`.xe/.gitignore ignores all runs. To commit them, remove its line "${all}".`);
  return [];
}

function linesOf(text: string): string[] {
  // `trim` also takes off a byte order mark.
  return text.split(/[\r\n]/).map((line) => line.trim());
}

function withIgnoreRules(present: string, rules: string[]): string {
  const lines = linesOf(present);
  const end = present.includes("\r\n") ? "\r\n" : "\n";
  const missing = rules.filter((rule) => !lines.includes(rule)).map((rule) => rule + end);
  return present + (missing.length > 0 && present !== "" && !present.endsWith("\n") ? end : "") + missing.join("");
}

function withSchemas(present: string | undefined, warn: (message: string) => void): string | undefined {
  const schemas = SettingsSection.of(present ?? "{}\n", "yaml.schemas");
  if (!schemas) {
    warn('.vscode/settings.json is not valid JSON, so it was left alone. Correct it, and run "catalyst init" again.');
    return undefined;
  }
  for (const [file, globs] of Object.entries(SCHEMAS)) if (!(file in schemas.present)) schemas.add([file], globs);
  return schemas.text;
}
