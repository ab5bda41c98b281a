import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, has, REPOSITORY, tempProject, until } from "@catalyst/test-support";
import { useChromium } from "@catalyst/test-support/browser";
import { startReceiver, startServe, tokenFor } from "@catalyst/test-support/serve";
import { freePort } from "@catalyst/test-support/temporal";
import { describe, expect, onTestFinished, test } from "vitest";

const SETTINGS = "roles: { Release: [Ann] }\ntriggers: { allow: { ship: [Release] } }\n";
const SHIP = `
name: ship
reviewers: { required: [Release] }
secrets: [DEPLOY_KEY]
inputs: [{ string: api-key, secret: true, required: true }]
steps: [{ name: ask, checkpoint: Ship it? }, bash: "echo {{DEPLOY_KEY}} {{api-key}} >> ../shipped"]
`;
const SECRETS = { DEPLOY_KEY: "made-up-key", API_KEY: "made-up-input" };

test("only a person with a live token and the right role starts, answers and cancels", async () => {
  const project = tempProject({ ".xe/config.yaml": SETTINGS, ".xe/playbooks/ship.yaml": SHIP }, SECRETS);
  git(project.root, "init");
  const [ann, bob] = [await tokenFor(project, "person", "ann"), await tokenFor(project, "person", "bob")];
  const hook = await tokenFor(project, "hook", "ship");
  expect(() => execFileSync("grep", ["-rF", ann, project.base])).toThrow();
  const { ask } = await startServe(project);
  const statuses = (path, body, ...tokens) =>
    Promise.all(tokens.map(async (token) => (await ask(path, token, body)).status));

  for (const path of ["", "api/runs", "api/nothing", `api/runs?token=${ann}`])
    expect(await statuses(path, undefined, undefined, "wrong", hook)).toEqual([401, 401, 403]);
  expect(await statuses("api/start", { playbook: "ship" }, undefined, hook, bob)).toEqual([401, 403, 403]);
  expect(await statuses("api/start", { playbook: "ship", autonomous: true }, ann)).toEqual([403]);
  const { runId: run } = (await ask("api/start", ann, { playbook: "ship" })).json;
  await until(async () => (await ask(`api/run?run=${run}`, bob)).json.run.waits.length > 0);
  const [{ step, asked }] = (await ask(`api/run?run=${run}`, bob)).json.run.waits;
  const answer = { run, step, asked, decision: "approve", by: "mallory" };
  for (const route of ["answer", "cancel", "resume", "rerun"])
    expect(await statuses(`api/${route}`, answer, undefined, hook, bob)).toEqual([401, 403, 403]);

  const cookie = (await ask("session", ann, "")).headers.get("set-cookie").split(";")[0];
  expect((await ask("api/me", undefined, undefined, { cookie })).json).toEqual({ login: "ann" });
  expect((await ask("api/answer", undefined, answer, { cookie, origin: "http://other.test" })).status).toBe(403);
  expect((await project.catalyst("token", "revoke", "--person", "ANN", "--json")).json.revoked).toHaveLength(1);
  expect(await statuses("api/answer", answer, ann)).toEqual([401]);
  expect((await ask("api/answer", undefined, answer, { cookie, "x-catalyst": "page" })).status).toBe(401);
  expect((await project.catalyst("token", "list", "--json")).json.tokens).toMatchObject([
    { person: "bob" },
    { hook: "ship" },
  ]);

  project.edit(".xe/config.yaml", "Ann", "bob");
  expect(await statuses("api/answer", answer, bob)).toEqual([200]);
  await until(() => project.lines("../shipped").length > 0);
  expect((await project.catalyst("status", run, "--steps", "--json")).json.steps[0].answer.by).toBe("bob");
  expect(project.lines("../shipped")).toEqual(["made-up-key made-up-input"]);
});

describe.skipIf(!has("chromium") || !has("nginx"))("behind nginx, with the settings that the docs show", () => {
  const browse = useChromium();

  async function startProxy({ base, path, write }, port: number, upstream: string) {
    const [key, certificate] = [path("../key.pem"), path("../certificate.pem")];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"];
    execFileSync("openssl", [...request, "-keyout", key, "-out", certificate], { stdio: "ignore" });
    const shown = /^server \{$[\s\S]*?^\}$/m.exec(readFileSync(join(REPOSITORY, "docs/serve.md"), "utf8"))[0];
    const server = shown
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replace(/(ssl_certificate) \S+/, `$1 ${certificate};`)
      .replace(/(ssl_certificate_key) \S+/, `$1 ${key};`)
      .replace("http://127.0.0.1:7070/", upstream);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (name) => `${name}_temp_path ${base}/temp;`,
    );
    write(
      "../nginx.conf",
      `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders.join(" ")} ${server} }`,
    );
    const nginx = spawn("nginx", ["-p", base, "-c", path("../nginx.conf"), "-e", "stderr"], { stdio: "inherit" });
    onTestFinished(async () => void (nginx.kill("SIGKILL") && (await once(nginx, "exit"))));
  }

  test("a scheduled run asks, a notice arrives, and only the named reviewer can approve at its link", async () => {
    const [port, chat] = [await freePort(), await startReceiver()];
    const project = tempProject(
      {
        ".xe/config.yaml": `${SETTINGS}notify: { on: [waiting] }\nserve: { url: "https://127.0.0.1:${port}/catalyst" }`,
        ".xe/playbooks/ship.yaml": `${SHIP}schedule: "* * * * * *"`,
      },
      { ...SECRETS, CATALYST_NOTIFY_URL: `${chat.url}/services/made-up` },
    );
    const [ann, bob, eve] = await Promise.all(["ann", "bob", "eve"].map((login) => tokenFor(project, "person", login)));
    const hook = await tokenFor(project, "hook", "ship");
    await project.catalyst("token", "revoke", eve);
    await startProxy(project, port, (await startServe(project)).url);
    await until(() => chat.received.length > 0);
    project.write(".xe/playbooks/ship.yaml", SHIP);
    const [link, runId] = /https:\S+#run\/(\S+)/.exec(JSON.parse(chat.received[0].text).text);
    expect(chat.received[0].text).toContain(`Ship it?\\n\\ncatalyst approve ${runId} ask`);

    const { page, status, press } = await browse(link, { ignoreHTTPSErrors: true });
    const signIn = async (token) => {
      await page.getByLabel("Token").fill(token);
      await press("Sign in");
    };
    await signIn(eve);
    await page.getByText("has been revoked").waitFor();
    await signIn(hook);
    await page.getByText("can only start its playbook").waitFor();
    await signIn(bob);
    await press("Approve");
    await page.getByText("bob is not among Release").waitFor();
    await press("Sign out bob");
    await signIn(ann);
    await page.getByRole("button", { name: "Approve" }).waitFor();
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, path: "/catalyst" }]);
    await press("Approve");
    await status("completed");
    expect((await project.catalyst("status", runId, "--steps", "--json")).json.steps[0].answer.by).toBe("ann");
    expect(project.lines("../shipped")).toEqual(["made-up-key made-up-input"]);
  });
});

test("only a reviewer can rerun from behind an approval", async () => {
  const project = tempProject({
    ".xe/playbooks/it.yaml":
      "name: it\nreviewers: { required: [ann] }\nsteps: [checkpoint: Go?, { name: last, display: x }]",
  });
  await project.catalyst("run", "it", "--run-id", "r", "--autonomous");
  const [ann, bob] = [await tokenFor(project, "person", "ann"), await tokenFor(project, "person", "bob")];
  const { ask } = await startServe(project);
  const rerun = async (token, from?) => {
    const { status, json } = await ask("api/rerun", token, { run: "r", from });
    const look = async () => (await project.catalyst("status", json.runId, "--json")).json;
    if (status !== 200) return status;
    await until(async () => !/"(queued|running)"/.test(JSON.stringify(await look())));
    return (await look()).status;
  };
  expect([await rerun(bob, "last"), await rerun(bob), await rerun(ann, "last")]).toEqual([403, "paused", "completed"]);
});
