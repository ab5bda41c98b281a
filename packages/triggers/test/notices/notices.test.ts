import { tempProject, until } from "@catalyst/test-support";
import { startReceiver } from "@catalyst/test-support/serve";
import { WAYS_IN } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const telling = (steps: string, on = "") => ({
  ".xe/config.yaml": `notify: { playbook: tell${on} }`,
  ".xe/playbooks/tell.yaml": `name: tell\ninputs: [object: event]\nsteps: [${steps}]`,
});
const TELL = 'bash: "echo {{event.playbook}} {{event.status}} {{event.waiting.length}} >> told"';
const ASKS = `
name: asks
steps:
  - parallel: [{ name: a, checkpoint: A? }, { name: b, checkpoint: B? }]
  - { name: c, checkpoint: C? }`;

test.each(Object.entries(WAYS_IN))("through %s, each question and each failure is told once", async (_, open) => {
  const project = tempProject({ ...telling(TELL), ".xe/playbooks/asks.yaml": ASKS });
  const way = await open(project);
  const { runId, waiting } = await way.run("asks");
  await until(() => project.exists("told"));
  await way.resume(runId);
  for (const { step } of waiting.reverse()) await way.answer(runId, { decision: "approve", step });
  await until(() => project.lines("told").length === 2);
  await way.answer(runId, { decision: "reject" });
  await until(() => project.lines("told").length === 3);
  expect(project.lines("told")).toEqual(["asks paused 2", "asks paused 1", "asks failed 0"]);
});

test("a notice that fails changes nothing, starts no other, and is passed over by status and resume", async () => {
  const project = tempProject({
    ...telling(`${TELL}, bash: exit 1`, ", on: [completed, failed]"),
    "it.yaml": "name: it\nsteps: [bash: test -e go]",
  });
  const { code, json, stderr } = await project.catalyst("run", "it.yaml", "--json");
  expect([code, json.error.code, stderr]).toEqual([
    1,
    "BashCommandFailed",
    expect.stringContaining("A notice may not"),
  ]);
  project.write("go", "");
  expect(await project.catalyst("resume", "--json")).toMatchObject({ code: 0, json: { runId: json.runId } });
  expect((await project.catalyst("status", "--json")).json).toMatchObject({ runId: json.runId, status: "completed" });
  expect(project.lines("told")).toEqual(["it failed 0", "it completed 0"]);
});

test("a later process tells of a run that was killed, and finishes a notice that was", async () => {
  const project = tempProject({
    ...telling(`{ bash: touch telling; test -e go || sleep 60, idempotent: true }, ${TELL}`),
    "slow.yaml": "name: slow\nsteps: [bash: touch began; sleep 2]",
    "ask.yaml": "name: ask\nsteps: [checkpoint: Go?]",
  });
  for (const [file, mark] of [
    ["ask.yaml", "telling"],
    ["slow.yaml", "began"],
  ]) {
    const { child, ended } = project.start(["run", file]);
    await until(() => project.exists(mark));
    child.kill("SIGKILL");
    await ended;
  }
  project.write("go", "");
  await Promise.all([project.catalyst("resume", "--due"), project.catalyst("resume", "--due")]);
  await project.catalyst("resume", "--due");
  expect(project.lines("told").sort()).toEqual(["ask paused 1", "slow interrupted 0"]);
});

const QUESTION = "<!channel> @everyone ``` [click](http://other.test) <http://other.test|safe> & é\r\nTitle: x";
const SHIPPED = {
  ".xe/config.yaml": "notify: {}\nserve: { url: https://runs.example.com }",
  "it.yaml": 'name: it\ninputs: [string: text]\nsteps: [{ name: ask, checkpoint: "{{text}}" }]',
};

test("the shipped playbook posts the question, the link and the command in each form, as text", async () => {
  const { url, received } = await startReceiver();
  const project = tempProject(SHIPPED);
  const paths = ["/services/T/B/made-up", "/api/webhooks/1/made-up", "/workflows/made-up", "/made-up"];
  for (const [at, path] of paths.entries()) {
    const env = { CATALYST_NOTIFY_URL: url + path, CATALYST_NOTIFY_FORMAT: at === 3 ? "ntfy" : "" };
    const text = QUESTION + "😀".repeat(5000);
    expect(
      (await project.start(["run", "it.yaml", "--run-id", `r${at}`, "-i", `text=${text}`], { env }).ended).code,
    ).toBe(3);
  }
  for (const [at, { text }] of received.entries())
    for (const part of [`https://runs.example.com/#run/r${at}`, `catalyst approve r${at} ask`])
      expect(text).toContain(part);

  const [slack, discord, teams] = received.slice(0, 3).map(({ text }) => JSON.parse(text));
  expect([slack.mrkdwn, /[<>]/.test(slack.text), slack.text]).toEqual([
    false,
    false,
    expect.stringContaining("&lt;!channel&gt;"),
  ]);
  expect([discord.allowed_mentions, discord.content.split("```").length]).toEqual([{ parse: [] }, 3]);
  expect(discord.content.length).toBeLessThan(2000);
  const blocks = teams.attachments[0].content.body;
  expect(new Set(blocks.map(({ type, inlines }) => `${type} ${inlines[0].type}`))).toEqual(
    new Set(["RichTextBlock TextRun"]),
  );
  expect(received[3]).toMatchObject({ headers: { title: "Catalyst" }, text: expect.stringContaining(QUESTION) });
  expect(received[3].bytes.length).toBeLessThan(4096);
});

test("the shipped playbook tries again after a 503, and a notice waits for a process that has the address", async () => {
  const { url, received } = await startReceiver((count) => (count === 1 ? 503 : 200));
  const project = tempProject(SHIPPED);
  expect(await project.catalyst("run", "it.yaml", "-i", "text=Go?")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("CATALYST_NOTIFY_URL"),
  });
  for (const _ of [1, 2]) await project.start(["resume", "--due"], { env: { CATALYST_NOTIFY_URL: url } }).ended;
  expect(received.map(({ text }) => text.includes("Go?"))).toEqual([true, true]);
});

test("a project's own playbook keeps the name notify", async () => {
  const project = tempProject({ ".xe/playbooks/alerts.yaml": "name: notify\nsteps: [return: { own: true }]" });
  expect((await project.catalyst("run", "notify", "--json")).json.outputs).toEqual({ own: true });
});
