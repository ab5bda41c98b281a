import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { buildClientSchema, graphql } from "graphql";
import { expect, onTestFinished } from "vitest";
import { git } from "../git.js";
import { operation } from "./openapi.js";

export const TOKEN = "made-up-github-token-0123456789";
/** The account that the token belongs to. */
export const US = "release-account";
/** A workflow's default token, and a person's fine-grained one. */
export const [ACTIONS_TOKEN, FINE_TOKEN] = ["ghs_made-up-0123456789", "github_pat_made-up-0123456789"];
const ACTIONS = "github-actions[bot]";
const R = "/repos/{owner}/{repo}";
let schema: ReturnType<typeof buildClientSchema>;

function refuse(status: number, message: string): never {
  throw { status, message };
}

/** One repository: issues and reviews in memory, branches in a real bare repository. */
class Repo {
  items = [];
  permissions = { maintainer: "write", architect: "maintain", [US]: "write" };
  checkRuns = [];
  statuses = [];
  /** As in a new repository. */
  actionsMayOpenPulls = false;
  secrets = [];
  /** By its id, the status of each workflow run. */
  jobs = {};
  #mergeable = new Set();
  #ids = 5_000_000_000;

  constructor(
    readonly name: string,
    readonly bare: string,
  ) {}

  get pulls() {
    return this.items.filter((item) => item.head);
  }

  item(number) {
    return this.items[number - 1] ?? refuse(404, "Not Found");
  }

  #stamp(login, more) {
    const [id, now] = [++this.#ids, new Date().toISOString().replace(/\.\d+/, "")];
    return {
      id,
      user: { login, type: login.endsWith("[bot]") ? "Bot" : "User" },
      created_at: now,
      updated_at: now,
      html_url: `https://github.test/${this.name}#${id}`,
      ...more,
    };
  }

  open(fields, login = "maintainer") {
    const number = this.items.length + 1;
    const html_url = `https://github.test/${this.name}/${fields.head ? "pull" : "issues"}/${number}`;
    const lists = { labels: [], assignees: [], talk: [], remarks: [], reviews: [] };
    this.items.push(this.#stamp(login, { number, html_url, state: "open", body: null, ...lists, ...fields }));
    return this.item(number);
  }

  add(number, list, fields, login = "maintainer") {
    if (fields.body?.length > 65_536) refuse(422, "Body is too long (maximum is 65536 characters)");
    this.item(number)[list].push(this.#stamp(login, fields));
    return this.item(number)[list].at(-1);
  }

  sha(branch) {
    return git(this.bare, "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`);
  }

  /** GitHub begins to work that out when it is first asked. */
  mergeable({ base, head }) {
    const key = this.sha(base) + this.sha(head);
    if (!this.#mergeable.has(key)) return this.#mergeable.add(key) && null;
    return spawnSync("git", ["merge-tree", "--write-tree", base, head], { cwd: this.bare }).status === 0;
  }

  files({ base, head }) {
    const names = git(this.bare, "diff", "--name-only", `${base}...${head}`).split("\n");
    return names.map((filename) => {
      const [patch] = /^@@[\s\S]*/m.exec(git(this.bare, "diff", `${base}...${head}`, "--", filename)) ?? [];
      return { filename, status: "modified", patch };
    });
  }

  /** A job of GitHub Actions, which is a check run too. */
  check(fields) {
    this.checkRuns.push({ id: ++this.#ids, status: "completed", app: { slug: "github-actions" }, ...fields });
  }

  /** A squash merge, as the button makes it. */
  merge(number) {
    const pull = this.item(number);
    const tree = git(this.bare, "merge-tree", "--write-tree", pull.base, pull.head);
    const sha = git(this.bare, "commit-tree", tree, "-p", pull.base, "-m", pull.title);
    git(this.bare, "update-ref", `refs/heads/${pull.base}`, sha);
    Object.assign(pull, { state: "closed", merged_at: new Date().toISOString(), merge_commit_sha: sha });
    return sha;
  }

  asIssue({ talk, remarks, reviews, head, base, labels, assignees, ...fields }) {
    return {
      ...fields,
      labels: labels.map((name) => ({ name })),
      assignees: assignees.map((login) => ({ login })),
      pull_request: head && {},
    };
  }

  asPull(pull) {
    const side = (ref, full_name) => ({ ref, sha: this.sha(ref), repo: { full_name } });
    return {
      ...this.asIssue(pull),
      merged: !!pull.merged_at,
      head: side(pull.head, pull.fork ?? this.name),
      base: side(pull.base, this.name),
    };
  }
}

const inState = (items, { state = "open", direction }) => {
  const found = items.filter((item) => state === "all" || item.state === state);
  return direction === "asc" ? found : found.reverse();
};
const since = (items, query) => items.filter((item) => item.updated_at >= (query.since ?? ""));

const asAdministrator = (token, reply) =>
  token === ACTIONS_TOKEN ? refuse(403, "Resource not accessible by integration") : reply;

const ROUTES = {
  [`GET ${R}`]: ({ repo, at }) => ({
    name: at.repo,
    full_name: repo.name,
    owner: { login: at.owner },
    default_branch: "main",
    visibility: "public",
    has_issues: true,
    permissions: { admin: false, pull: true, push: true },
    html_url: `https://github.test/${repo.name}`,
  }),
  [`GET ${R}/actions/permissions`]: ({ token }) => asAdministrator(token, { enabled: true }),
  [`GET ${R}/actions/permissions/workflow`]: ({ repo, token }) =>
    asAdministrator(token, {
      default_workflow_permissions: "read",
      can_approve_pull_request_reviews: repo.actionsMayOpenPulls,
    }),
  [`GET ${R}/actions/secrets`]: ({ repo, token }) =>
    asAdministrator(token, { total_count: repo.secrets.length, secrets: repo.secrets.map((name) => ({ name })) }),
  [`GET ${R}/actions/runs`]: () => ({ total_count: 1, workflow_runs: [{ id: 1 }] }),
  [`GET ${R}/actions/runs/{run_id}`]: ({ repo, at }) => ({ status: repo.jobs[at.run_id] ?? refuse(404, "Not Found") }),
  [`GET ${R}/actions/runs/{run_id}/jobs`]: ({ repo }) => ({ total_count: repo.checkRuns.length, jobs: repo.checkRuns }),
  [`PATCH ${R}/issues/comments/{comment_id}`]: ({ repo, body, at }) =>
    Object.assign(
      repo.items.flatMap(({ talk }) => talk).find(({ id }) => id === Number(at.comment_id)) ?? refuse(404, "Not Found"),
      body,
    ),
  [`GET ${R}/pulls/{pull_number}/files`]: ({ repo, item }) => repo.files(item),
  [`GET ${R}/collaborators/{username}/permission`]: ({ repo, at }) => {
    if (at.username.endsWith("[bot]")) refuse(404, `${at.username} is not a user`);
    const role_name = repo.permissions[at.username] ?? "read";
    return { role_name, permission: { maintain: "write", triage: "read" }[role_name] ?? role_name };
  },
  "GET /orgs/{org}/teams/{team_slug}/memberships/{username}": ({ teams, at }) =>
    teams[`${at.org}/${at.team_slug}`]?.includes(at.username) ? { state: "active" } : refuse(404, "Not Found"),
  [`GET ${R}/issues`]: ({ repo, query }) =>
    since(inState(repo.items, query), query)
      .filter((item) => query.labels?.split(",").every((name) => item.labels.includes(name)) ?? true)
      .map((item) => repo.asIssue(item)),
  [`POST ${R}/issues`]: ({ repo, body }) =>
    body.title.length > 256 ? refuse(422, "title is too long") : repo.asIssue(repo.open(body, US)),
  [`GET ${R}/issues/{issue_number}`]: ({ repo, item }) => repo.asIssue(item),
  [`PATCH ${R}/issues/{issue_number}`]: ({ repo, item, body }) => repo.asIssue(Object.assign(item, body)),
  [`POST ${R}/issues/{issue_number}/labels`]: ({ repo, item, body }) =>
    repo.asIssue(Object.assign(item, { labels: [...new Set([...item.labels, ...body.labels])] })).labels,
  [`DELETE ${R}/issues/{issue_number}/labels/{name}`]: ({ repo, item, at }) => {
    if (!item.labels.includes(at.name)) refuse(404, "Label does not exist");
    return repo.asIssue(Object.assign(item, { labels: item.labels.filter((name) => name !== at.name) })).labels;
  },
  [`GET ${R}/issues/{issue_number}/comments`]: ({ item, query }) => since(item.talk, query),
  [`POST ${R}/issues/{issue_number}/comments`]: ({ repo, item, body, us }) => repo.add(item.number, "talk", body, us),
  [`GET ${R}/pulls`]: ({ repo, query, at }) =>
    inState(repo.pulls, query)
      .filter(
        ({ head, base }) =>
          (!query.head?.includes(":") || query.head === `${at.owner}:${head}`) && base === (query.base ?? base),
      )
      .map((pull) => repo.asPull(pull)),
  [`POST ${R}/pulls`]: ({ repo, body, us }) => {
    if (us === ACTIONS && !repo.actionsMayOpenPulls)
      refuse(403, "GitHub Actions is not permitted to create or approve pull requests.");
    if (!repo.sha(body.head) || !repo.sha(body.base)) refuse(422, "Validation Failed: head or base is invalid");
    if (repo.pulls.some(({ head, base, state }) => state === "open" && head === body.head && base === body.base))
      refuse(422, `A pull request already exists for ${body.head}.`);
    if (!git(repo.bare, "rev-list", `${body.base}..${body.head}`))
      refuse(422, `No commits between ${body.base} and ${body.head}`);
    return repo.asPull(repo.open(body, us));
  },
  [`GET ${R}/pulls/{pull_number}`]: ({ repo, item }) => ({ ...repo.asPull(item), mergeable: repo.mergeable(item) }),
  [`PUT ${R}/pulls/{pull_number}/merge`]: ({ repo, item, body }) => {
    if (item.state !== "open") refuse(405, "Pull Request is not mergeable");
    if (body?.sha && body.sha !== repo.sha(item.head)) refuse(409, "Head branch was modified.");
    return { merged: true, sha: repo.merge(item.number) };
  },
  [`POST ${R}/pulls/{pull_number}/requested_reviewers`]: ({ repo, item, body }) =>
    repo.asPull(Object.assign(item, { asked: body.reviewers })),
  [`GET ${R}/pulls/{pull_number}/comments`]: ({ item, query }) => since(item.remarks, query),
  [`POST ${R}/pulls/{pull_number}/comments/{comment_id}/replies`]: ({ repo, item, body, at }) => {
    const first =
      item.remarks.find(({ id, in_reply_to_id }) => id === Number(at.comment_id) && !in_reply_to_id) ??
      refuse(404, "Not Found");
    // GitHub wraps each reply in a review of its own, with no body.
    const review = repo.add(item.number, "reviews", { state: "COMMENTED", body: "" }, US);
    return repo.add(
      item.number,
      "remarks",
      { ...body, path: first.path, in_reply_to_id: first.id, pull_request_review_id: review.id },
      US,
    );
  },
  [`GET ${R}/pulls/{pull_number}/reviews`]: ({ item }) => item.reviews,
  [`GET ${R}/pulls/{pull_number}/reviews/{review_id}/comments`]: ({ item, at }) =>
    item.remarks.filter((remark) => remark.pull_request_review_id === Number(at.review_id)),
  [`POST ${R}/pulls/{pull_number}/reviews`]: ({ repo, item, body }) => {
    const state = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" }[body.event];
    for (const remark of body.comments ?? []) repo.add(item.number, "remarks", remark, US);
    return repo.add(item.number, "reviews", { state, body: body.body }, US);
  },
  [`GET ${R}/commits/{ref}/check-runs`]: ({ repo, at, token }) => {
    if (token === FINE_TOKEN) refuse(403, "Resource not accessible by personal access token");
    const check_runs = repo.checkRuns.filter(({ head_sha = at.ref }) => head_sha === at.ref).toReversed();
    return { total_count: check_runs.length, check_runs };
  },
  [`GET ${R}/commits/{ref}/statuses`]: ({ repo }) => repo.statuses.toReversed(),
};

function connection(nodes, { first, after }) {
  if (!(first >= 1 && first <= 100)) throw new Error("`first` must be from 1 to 100.");
  const end = Number(after ?? 0) + first;
  return {
    nodes: nodes.slice(Number(after ?? 0), end),
    pageInfo: { hasNextPage: end < nodes.length, endCursor: String(end) },
  };
}

function threadsOf({ remarks }) {
  const asComment = ({ id, body, html_url, created_at, user }) => ({
    fullDatabaseId: String(id),
    body,
    url: html_url,
    createdAt: created_at,
    viewerDidAuthor: user.login === US,
    author: { __typename: "User", login: user.login },
  });
  return remarks
    .filter((remark) => !remark.in_reply_to_id)
    .map((first) => ({
      __typename: "PullRequestReviewThread",
      id: `PRRT_${first.id}`,
      path: first.path,
      line: first.line,
      isResolved: first.resolved === true,
      isOutdated: false,
      comments: (page) =>
        connection([first, ...remarks.filter((remark) => remark.in_reply_to_id === first.id)].map(asComment), page),
    }));
}

/**
 * GitHub on loopback, for the bare repositories at `<folder>/<owner>/<name>.git`. A request or a reply that departs from
 * GitHub's published REST description or GraphQL schema fails the test.
 */
export async function startGitHub(folder: string) {
  const repos = new Map<string, Repo>();
  const drift = [];
  const repo = (name: string) => {
    const bare = join(folder, `${name}.git`);
    if (!existsSync(bare)) refuse(404, "Not Found");
    return repos.get(name) ?? repos.set(name, new Repo(name, bare)).get(name);
  };
  const github = {
    repo,
    teams: {},
    requests: [],
    /** May give a reply in place of the real one. */
    before: (_route: string): unknown => undefined,
    /** Called once the request has taken effect. May give a reply, or `"drop"` to lose the connection. */
    after: (_route: string): unknown => undefined,
    env: {},
    ports: [],
  };

  async function answerGraphql({ query, variables }) {
    schema ??= buildClientSchema(
      JSON.parse(
        readFileSync(new URL("../../node_modules/@octokit/graphql-schema/schema.json", import.meta.url), "utf8"),
      ),
    );
    const rootValue = {
      repository: ({ owner, name }) => ({
        name,
        pullRequest: ({ number }) => ({
          reviewThreads: (page) => connection(threadsOf(repo(`${owner}/${name}`).item(number)), page),
        }),
      }),
      node: ({ id }) =>
        [...repos.values()].flatMap(({ pulls }) => pulls.flatMap(threadsOf)).find((thread) => thread.id === id),
    };
    const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue });
    return {
      status: 200,
      body: {
        data,
        errors: errors?.map(({ message }) => ({ message, type: message.includes("404") ? "NOT_FOUND" : undefined })),
      },
    };
  }

  function answerRest(method, url, body, token) {
    const [, name, job] = /^\/repos\/(.+)\/actions\/jobs\/(\d+)\/logs$/.exec(url.pathname) ?? [];
    if (job) return { status: 302, headers: { location: `http://127.0.0.1:${logs.address().port}/${name}/${job}` } };
    const us = token === ACTIONS_TOKEN ? ACTIONS : US;
    for (const [route, handle] of Object.entries(ROUTES)) {
      const found = new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(`${method} ${url.pathname}`);
      if (!found) continue;
      const at = Object.fromEntries(
        Object.entries(found.groups).map(([name, text]) => [name, decodeURIComponent(text)]),
      );
      const query = Object.fromEntries(url.searchParams);
      const described = operation(route);
      drift.push(...described.problemsOfRequest(query, body).map((problem) => `${route}: ${problem}`));
      const here = at.repo && repo(`${at.owner}/${at.repo}`);
      const number = at.issue_number ?? at.pull_number;
      let result = handle({
        repo: here,
        item: number && here.item(number),
        teams: github.teams,
        at,
        query,
        body,
        token,
        us,
      });
      const headers = {};
      if (method === "GET" && Array.isArray(result)) {
        const [size, page] = [Math.min(Number(query.per_page ?? 30), 100), Number(query.page ?? 1)];
        url.searchParams.set("page", String(page + 1));
        if (result.length > size * page) headers.link = `<${url}>; rel="next"`;
        result = result.slice(size * (page - 1), size * page);
      }
      const { problems, ...reply } = described.reply(result);
      drift.push(...problems.map((problem) => `the reply to ${route}: ${problem}`));
      return { ...reply, headers };
    }
    return refuse(404, "Not Found");
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = `${request.method} ${url.pathname}`;
    const body = await json(request).catch(() => undefined);
    github.requests.push(route);
    let reply = await github.before(route);
    try {
      const token = request.headers.authorization?.replace("token ", "");
      if (![TOKEN, ACTIONS_TOKEN, FINE_TOKEN].includes(token)) refuse(401, "Bad credentials");
      if (!reply) {
        reply = route === "POST /graphql" ? await answerGraphql(body) : answerRest(request.method, url, body, token);
        reply = (await github.after(route)) ?? reply;
      }
    } catch (error) {
      if (error instanceof Error) drift.push(error.stack);
      reply = { status: error instanceof Error ? 400 : error.status, body: { message: error.message } };
    }
    if (reply === "drop") request.socket.destroy();
    else
      response
        .writeHead(reply.status, { "content-type": "application/json; charset=utf-8", ...reply.headers })
        .end(JSON.stringify(reply.body ?? {}));
  });
  // Logs are on another host, which must not be sent the token.
  const logs = createServer(({ url, headers }, response) => {
    if (headers.authorization) drift.push("The token was sent along with the request for a log.");
    const [, name, job] = /^\/(.+)\/(\d+)$/.exec(url);
    const { log = "" } = repo(name).checkRuns.find(({ id }) => id === Number(job));
    response
      .writeHead(200, { "content-type": "text/plain" })
      .end(`\uFEFF${log.replace(/^/gm, "2026-01-05T10:00:00.1234567Z ")}`);
  });
  for (const one of [server, logs]) await new Promise((listening) => one.listen(0, "127.0.0.1", listening));
  github.ports = [server, logs].map((one) => one.address().port);
  github.env = {
    GITHUB_API_URL: `http://127.0.0.1:${server.address().port}`,
    GITHUB_SERVER_URL: `file://${folder}`,
    GITHUB_TOKEN: TOKEN,
  };
  onTestFinished(() => {
    for (const one of [server, logs]) one.close().closeAllConnections();
    expect(drift).toEqual([]);
  });
  return github;
}
