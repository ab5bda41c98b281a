import { createHmac } from "node:crypto";
import { git, tempProject, until } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { startServe, tokenFor } from "@catalyst/test-support/serve";
import { expect, test } from "vitest";

const DEPLOY = `
name: deploy
triggers: [{ event: webhook, args: { kind: [push] }, inputs: { ref: "{{event.ref}}" } }]
inputs: [{ string: ref, required: true }, { object: event }]
steps: [bash: "echo {{ref}} {{event.id}} >> ../log"]`;

test("a delivery starts one run however often it comes, and its text stays text", async () => {
  const project = tempProject({ ".xe/playbooks/deploy.yaml": DEPLOY });
  git(project.root, "init");
  git(project.root, "add", "-A");
  const token = await tokenFor(project, "hook", "deploy");
  const [one, two] = [await startServe(project), await startServe(project)];
  const body = '\uFEFF{"kind": "push", "ref": "$(touch M) {{ref}}", "id": 9007199254740993123}\r\n';
  const deliver = (server) => server.ask("hooks/deploy", token, body, { "idempotency-key": "a/../b c" });

  const replies = await Promise.all([one, two, one, two, one, two].map(deliver));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 202]);
  const [runId, ...others] = new Set(replies.map(({ json }) => json.runId));
  expect(others).toEqual([]);
  await until(async () => (await project.catalyst("status", runId, "--json")).json.status === "completed");

  git(project.root, "clean", "-fdx");
  expect((await deliver(two)).json).toEqual({ runId, duplicate: true });
  expect((await one.ask("hooks/deploy", token, { kind: "tag" })).json).toEqual({ runId: null, ignored: true });
  expect([project.lines("../log"), project.exists("M")]).toEqual([["$(touch M) {{ref}} 9007199254740993123"], false]);
});

test("a delivery is refused without its own token, past the limits, and with bad inputs", async () => {
  const project = tempProject({
    ".xe/playbooks/deploy.yaml": DEPLOY,
    ".xe/playbooks/plain.yaml": "name: plain\nsteps: [display: x]",
    ".xe/config.yaml": "serve: { hooks: { perSecond: 5, maxBytes: 100 } }",
  });
  const [hook, plain] = [await tokenFor(project, "hook", "deploy"), await tokenFor(project, "hook", "plain")];
  const person = await tokenFor(project, "person", "ann");
  const { ask, url } = await startServe(project);
  const statusOf = async (token, body: unknown = { kind: "push", ref: "a" }, name = "deploy") =>
    (await ask(`hooks/${name}`, token, body)).status;

  expect([await statusOf(undefined), await statusOf("wrong"), await statusOf(person), await statusOf(plain)]).toEqual([
    401, 401, 403, 403,
  ]);
  expect([await statusOf(plain, {}, "plain"), await statusOf(undefined, {}, "github")]).toEqual([404, 401]);
  expect([await statusOf(hook, "x".repeat(5_000_000)), await statusOf(hook, "{")]).toEqual([413, 400]);
  const chunked = await fetch(`${url}hooks/deploy`, {
    ...{ method: "POST", duplex: "half", headers: { authorization: `Bearer ${hook}` } },
    body: ReadableStream.from([Buffer.alloc(200_000)]),
  });
  expect(chunked.status).toBe(413);
  expect(await ask("hooks/deploy", hook, { kind: "push", ref: ["a"] })).toMatchObject({
    status: 422,
    json: { message: expect.stringContaining('"ref" must be text') },
  });
  expect((await ask("api/schedules", person)).json.refusals).toMatchObject([{ playbook: "deploy", source: "webhook" }]);
  expect((await project.catalyst("runs", "--json")).json.runs).toEqual([]);

  const flood = await Promise.all(
    Array.from({ length: 60 }, () => ask("hooks/deploy", hook, { kind: "push", ref: "a", id: 1 })),
  );
  const taken = flood.filter(({ status }) => status === 202).length;
  expect(new Set(flood.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`))).toEqual(
    new Set(["202 null", "429 1"]),
  );
  await until(() => project.lines("../log").length === taken);
});

test("GitHub's signed events start a run and answer it, each once, also across a crash", async () => {
  const playbook = `
name: triage
triggers: [{ event: issues, action: opened }]
steps: [{ name: ask, checkpoint: Go? }, bash: 'echo "[$GITHUB_WEBHOOK_SECRET]" >> "$HOME/log"']`;
  const project = await hostedProject({ ".xe/playbooks/triage.yaml": playbook }, { GITHUB_WEBHOOK_SECRET: "made-up" });
  const issue = project.repo.open({ title: "Hi" });
  let server = await startServe(project);
  const deliver = async ({ name, payload }, id: string, secret = "made-up") => {
    const body = JSON.stringify(payload);
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    const headers = { "x-github-event": name, "x-github-delivery": id, "x-hub-signature-256": signature };
    return (await server.ask("hooks/github", undefined, body, headers)).status;
  };
  const opened = project.event("issues", "opened");
  expect(await deliver(opened, "1", "another")).toBe(401);
  expect(await deliver(project.event("issues", "opened", { by: "stranger" }), "2")).toBe(202);
  expect([await deliver(opened, "3"), await deliver(opened, "3")]).toEqual([202, 200]);
  await until(() => issue.talk.length > 0);
  expect(issue.talk[0].body).toContain("/catalyst approve");

  await server.stop();
  server = await startServe(project);
  expect(await deliver(opened, "4")).toBe(202);
  expect(await deliver(project.comment("/catalyst approve"), "5")).toBe(202);
  await until(async () => (await project.catalyst("runs", "--json")).json.runs[0].status === "completed");
  expect([(await project.catalyst("runs", "--json")).json.runs.length, project.lines("../home/log")]).toEqual([
    1,
    ["[]"],
  ]);
});
