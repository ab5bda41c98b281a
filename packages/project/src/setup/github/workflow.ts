import type { PlaybookTrigger } from "@catalyst/definition";
import type { Toolchain } from "./toolchain.js";

export interface WorkflowPlan {
  /** Those of every playbook that the project can run. */
  triggers: PlaybookTrigger[];
  /** The names of the project's own workflows, whose ends may mean that a check has failed. */
  checks: string[];
  defaultBranch: string;
  toolchain: Toolchain;
  agent: string;
  /** The secrets that the agent can sign in with. */
  keys: readonly string[];
  /** Catalyst's action, as `owner/repository@ref`. Without it, a variable of the repository has to say. */
  action?: string;
}

/** The events that may end a run's wait, with their types. */
const WAKING: Record<string, string[]> = {
  // Not pull_request, which would run the pull request's own copy of the workflow.
  pull_request_target: ["closed"],
  pull_request_review: ["submitted"],
  check_suite: ["completed"],
};
const UNTYPED = ["push", "schedule", "workflow_dispatch", "workflow_run", "status", "create", "delete", "fork"];

/** A workflow that starts and wakes this project's runs, and installs nothing for any other event. */
export function workflowText({
  triggers: all,
  checks,
  defaultBranch,
  toolchain,
  agent,
  keys,
  action,
}: WorkflowPlan): string {
  const triggers = all
    .map((trigger) => ({
      ...trigger,
      event: String(trigger.event)
        .toLowerCase()
        .replace(/^pull_request$/, "$&_target"),
    }))
    .filter(({ event }) => /^[a-z_]+$/.test(event) && event !== "webhook");
  const commands = "github.event_name == 'issue_comment' && contains(github.event.comment.body, '/catalyst')";
  // Every command is let through, since an answer or a resume is no trigger.
  const starts = [
    commands,
    ...triggers.filter(({ event, args }) => event !== "issue_comment" || !args?.command).map(conditionOf),
  ];
  const wakes = ["push", "schedule", "workflow_dispatch", "workflow_run", ...Object.keys(WAKING)];
  const anyOf = (conditions: string[], indent: string): string =>
    [...new Set(conditions)].map((one) => `(${one})`).join(` ||\n${indent}`);
  const uses = ({ uses: name, with: inputs = {} }: Toolchain["steps"][number]): string[] => [
    "      - if: steps.look.outputs.concerned",
    `        uses: ${name}`,
    ...(Object.keys(inputs).length > 0 ? ["        with:"] : []),
    ...Object.entries(inputs).map(
      ([key, value]) => `          ${key}: ${/^[a-z][\w./-]*$/.test(value) ? value : JSON.stringify(value)}`,
    ),
  ];
  const source = {
    repository: expression("vars.CATALYST_REPOSITORY"),
    ref: expression("vars.CATALYST_REF"),
    path: ".catalyst-action",
    "persist-credentials": "false",
  };
  const installing = [
    ...(action ? [] : [{ uses: "actions/checkout@v4", with: source }]),
    { uses: action ?? "./.catalyst-action", with: { agent } },
    ...toolchain.steps,
  ];

  return `name: Catalyst

on:
${eventsOf(triggers, checks, defaultBranch).join("\n")}

permissions:
  contents: write
  issues: write
  pull-requests: write
  actions: read
  checks: read
  statuses: read

# There is no concurrency group, since one would drop queued events. Jobs claim runs by a push.
jobs:
  # github-pr-wait knows this name, and does not wait for this check.
  catalyst:
    # GitHub gives the reviews of a fork's pull request no secrets. The schedule takes those up.
    if: >-
      !(startsWith(github.event_name, 'pull_request_review') && github.event.pull_request.head.repo.fork) && (
      ${anyOf([...starts, `contains(fromJSON('${JSON.stringify(wakes)}'), github.event_name)`], "      ")})
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${expression("github.event.repository.default_branch")}
          fetch-depth: 0
          persist-credentials: false
      - name: Look whether a playbook or a waiting run is concerned
        id: look
        env:
          STARTS: >-
            ${expression(anyOf(starts, "            "))}
        run: |
          if [ "$STARTS" = true ] || git ls-tree --name-only origin/catalyst/runs 2>/dev/null | grep -q '^run-'; then
            echo concerned=true >> "$GITHUB_OUTPUT"
          fi
${installing.flatMap(uses).join("\n")}
      - if: steps.look.outputs.concerned
        name: Start and resume runs
        # exec lets a cancelled job's signal reach Catalyst, which then saves its run. Each run pauses at its budget.
        run: exec catalyst trigger --paused-ok -i budget=10
        env:
          # What the default token does starts no workflows, so with it the checks of a pull request wait for a person.
          GITHUB_TOKEN: ${expression("secrets.CATALYST_TOKEN || github.token")}
          CATALYST_OWN_TOKEN: ${expression("secrets.CATALYST_TOKEN != ''")}
${keys.map((key) => `          ${key}: ${expression(`secrets.${key}`)}`).join("\n")}
`;
}

function eventsOf(triggers: PlaybookTrigger[], checks: string[], defaultBranch: string): string[] {
  const typed = new Map<string, string[] | undefined>(Object.entries({ issue_comment: ["created"], ...WAKING }));
  for (const { event, action } of triggers.filter((one) => !UNTYPED.includes(one.event))) {
    const types = typed.has(event) ? typed.get(event) : [];
    // A trigger without an action is for every type.
    typed.set(event, types && action ? [...new Set([...types, action.toLowerCase()])] : undefined);
  }
  const has = (name: string): boolean => triggers.some(({ event }) => event === name);
  const crons = triggers.flatMap(({ event, args }) => (event === "schedule" ? [args?.schedule ?? []].flat() : []));
  return [
    ...[...typed].flatMap(([event, types]) => {
      const all = event === "pull_request_target" ? ["opened", "synchronize", "reopened", "closed"] : undefined;
      const listed = types ?? all;
      return [`  ${event}:`, ...(listed ? [`    types: [${listed.join(", ")}]`] : [])];
    }),
    "  # A push tells of a merge too, and of a conflict. GitHub may block pull_request_target.",
    "  push:",
    has("push") ? '    branches-ignore: ["catalyst/runs"]' : `    branches: [${JSON.stringify(defaultBranch)}]`,
    ...(checks.length > 0
      ? [
          "  workflow_run:",
          `    workflows: [${checks.map((name) => JSON.stringify(name)).join(", ")}]`,
          "    types: [completed]",
        ]
      : []),
    ...["status", "create", "delete", "fork"].filter(has).map((event) => `  ${event}:`),
    "  # Timers, and whatever no event told of. In a public repository, GitHub stops this after 60 idle days.",
    "  schedule:",
    ...[...new Set(["17 * * * *", ...crons])].map((cron) => `    - cron: ${JSON.stringify(cron)}`),
    "  workflow_dispatch:",
  ];
}

/** Holds for every event that the trigger matches. Filters that an expression cannot repeat are left to Catalyst. */
function conditionOf({ event, action, args = {} }: PlaybookTrigger): string {
  const quoted = (text: unknown): string => `'${String(text).replaceAll("'", "''").replace(/\s/g, " ")}'`;
  const labels = action?.toLowerCase() === "labeled" ? [args.label ?? []].flat() : [];
  const body = event === "pull_request_review" ? "review" : "comment";
  return [
    `github.event_name == ${quoted(event)}`,
    ...(action ? [`github.event.action == ${quoted(action)}`] : []),
    ...(labels.length > 0
      ? [
          labels
            .map((label) => `github.event.label.name == ${quoted(label)}`)
            .join(" || ")
            .replace(/^.* \|\| .*$/, "($&)"),
        ]
      : []),
    ...(args.command ? [`contains(github.event.${body}.body, '/catalyst')`] : []),
  ].join(" && ");
}

function expression(text: string): string {
  return `\${{ ${text} }}`;
}
