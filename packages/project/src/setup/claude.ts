import { shellWord } from "@catalyst/definition/kit";
import { SettingsSection } from "./editor-settings.js";
import type { FileEdit } from "./file-edit.js";

const HOOKS = {
  UserPromptSubmit: "user_prompt_submit",
  PreToolUse: "pre_tool_use",
  PostToolUse: "post_tool_use",
  PostToolUseFailure: "post_tool_use_failure",
};

const SKILL = `---
name: sc:run-playbook
description: Work through a guided playbook (YAML or Markdown) step by step, with its state, order and gates held by Catalyst.
argument-hint: "<playbook-file> [--next|--resume|--status|--ready|--reset|--step ID|--validate ID|--dry-run] [--vars k=v ...]"
allowed-tools: Read, Grep, Glob, Edit, Write, Bash
---

# Run a guided playbook

You do the steps. \`catalyst guide\` keeps the state, and decides when a step is done. Where Catalyst is installed in the
project and not on the PATH, it is \`npx --no-install catalyst\`.

The user asked for: $ARGUMENTS

1. Run \`catalyst guide\` with those arguments. If they name only the file, add \`--resume\`. After \`--status\`,
   \`--dry-run\` or \`--validate\`, report what it printed and stop.
2. Do what the step's prompt says, and nothing more. Record facts with their sources in \`evidence/<step>.md\`, and
   decisions in \`decisions/<step>.md\`. Mark what you cannot confirm as 要確認.
3. Hand the step in with the \`--complete\` command at the end of its prompt. Exit code 3 means that a gate failed: put
   right what it names, and hand the step in again.
4. Take the next step with \`--next\`, until the playbook is completed. Then show the user \`deliverables.md\`.

For a team of agents, \`--ready --claim\` takes several steps, and prints one prompt to share out.

If you cannot do a step, use \`--block\` or \`--fail\` with a \`--note\`, and ask the user. Never edit
\`playbook_state.json\` or the playbook, never add \`--keep\` unasked, and open no pull request without the user's approval.
`;

/** The files that Claude Code needs, for the command at the path `command`. One that exists is the user's, and stays. */
export function claudeFiles(command: string): Record<string, FileEdit> {
  return {
    ".claude/skills/sc-run-playbook/SKILL.md": (present) => present ?? SKILL,
    ...Object.fromEntries(
      Object.values(HOOKS).map((name): [string, FileEdit] => [
        `.claude/hooks/${name}.sh`,
        (present) => present ?? hookScript(name, shellWord(command)),
      ]),
    ),
    ".claude/settings.json": withHooks,
  };
}

function hookScript(name: string, entry: string): string {
  return `#!/bin/sh
# Logs this event to the run's events.jsonl, with secrets masked. Whatever goes wrong, the agent's work goes on.
exec >/dev/null 2>&1
own="\${CLAUDE_PROJECT_DIR:-.}/node_modules/.bin/catalyst"
if [ -x "$own" ]; then "$own" hook ${name}
elif [ -f ${entry} ]; then node ${entry} hook ${name}
else catalyst hook ${name}
fi
exit 0
`;
}

function withHooks(present: string | undefined, warn: (message: string) => void): string | undefined {
  const hooks = SettingsSection.of(present ?? "{}\n", "hooks");
  if (!hooks || Object.keys(HOOKS).some((event) => !Array.isArray(hooks.present[event] ?? []))) {
    warn(
      '.claude/settings.json is not valid, so it was left alone. Correct it, and run "catalyst init --claude" again.',
    );
    return undefined;
  }
  for (const [event, name] of Object.entries(HOOKS)) {
    const groups = (hooks.present[event] ?? []) as unknown[];
    if (JSON.stringify(groups).includes(`hooks/${name}.sh`)) continue;
    // A shell exits 2 for a script that is gone, and that code would block the agent.
    const command = `sh "$CLAUDE_PROJECT_DIR/.claude/hooks/${name}.sh" || true`;
    const group = {
      ...(event === "UserPromptSubmit" ? {} : { matcher: "*" }),
      hooks: [{ type: "command", command, timeout: 10 }],
    };
    if (hooks.present[event]) hooks.add([event, groups.length], group);
    else hooks.add([event], [group]);
  }
  return hooks.text;
}
