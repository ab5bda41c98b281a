import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { git, publish } from "../git.js";
import { tempProject } from "../project.js";
import { startGitHub } from "./server.js";

const EXAMPLES = createRequire(import.meta.url).resolve("@octokit/webhooks-examples/api.github.com/index.json");
const examples = JSON.parse(readFileSync(EXAMPLES, "utf8"));

/** A project whose origin is acme/app on a loopback GitHub. */
export async function hostedProject(
  files: Record<string, string> = {},
  env: Record<string, string> = {},
  project = tempProject(),
) {
  Object.assign(project.env, { GIT_CONFIG_NOSYSTEM: "1", ...env });
  const hub = join(project.base, "hub");
  const bare = join(hub, "acme/app.git");
  publish(project.root, bare, { "README.md": "Hello\n", ...files });
  const github = await startGitHub(hub);
  Object.assign(project.env, github.env);
  const repo = github.repo("acme/app");
  let count = 0;

  /** One of GitHub's published payloads, moved to this repository. */
  function event(name: string, action: string | undefined, { number = 1, by = "maintainer", ...changes } = {}) {
    const payload = structuredClone(
      examples.find((kind) => kind.name === name).examples.find((one) => one.action === action),
    );
    const item = repo.items[number - 1];
    Object.assign(payload.repository, { full_name: "acme/app", default_branch: "main" });
    payload.sender.login = by;
    if (payload.issue)
      Object.assign(payload.issue, { number, title: item?.title, body: item?.body, pull_request: item?.head && {} });
    if (payload.pull_request) payload.pull_request.number = number;
    if (payload.workflow_run) payload.workflow_run.pull_requests = [{ number }];
    if (name === "push") payload.ref = "refs/heads/main";
    if (payload.comment)
      Object.assign(payload.comment, { id: ++count, user: { login: by }, created_at: new Date().toISOString() });
    for (const [key, fields] of Object.entries(changes)) Object.assign(payload[key], fields);
    return { name, payload };
  }

  /** A new clone, as a job on a new machine has. Its path is from the project's folder. */
  function clone(...options: string[]) {
    git(project.base, "clone", ...options, `file://${bare}`, `clone-${++count}`);
    return `../clone-${count}`;
  }

  function startTrigger({ name, payload }, { cwd = clone("--depth=1"), args = [], env = {} } = {}) {
    const file = join(project.base, `event-${++count}.json`);
    writeFileSync(file, JSON.stringify(payload));
    return project.start(["trigger", "--json", ...args], {
      cwd,
      env: { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: file, ...env },
    });
  }

  return {
    ...project,
    hub,
    bare,
    github,
    repo,
    event,
    clone,
    startTrigger,
    trigger: (...args: Parameters<typeof startTrigger>) => startTrigger(...args).ended,
    comment: (body: string, by = "maintainer", number = 1) =>
      event("issue_comment", "created", { number, by, comment: { body } }),
    show: (object: string) => git(bare, "show", object),
  };
}
