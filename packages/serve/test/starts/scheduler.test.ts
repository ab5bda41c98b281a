import { setTimeout as sleep } from "node:timers/promises";
import { tempProject, until } from "@catalyst/test-support";
import { startServe, tokenFor } from "@catalyst/test-support/serve";
import { expect, test } from "vitest";

const scheduled = (name: string, more: string, steps: string, cron = "* * * * * *") => ({
  [`.xe/playbooks/${name}.yaml`]: `name: ${name}\nschedule: { cron: "${cron}", ${more} }\nsteps: [${steps}]\n`,
});
const NOTIFY = {
  ".xe/config.yaml": "notify: { playbook: tell, on: [failed] }",
  ".xe/playbooks/tell.yaml": `name: tell\ninputs: [object: event]\nsteps: [bash: "echo {{event.playbook}} {{event.error.code}} >> told"]`,
};

test("an unfinished run makes the next time be skipped, queued or its replacement", async () => {
  const project = tempProject({
    ...NOTIFY,
    ...scheduled("skips", "", "checkpoint: Go?"),
    ...scheduled("queues", "overlap: queue", "checkpoint: Go?"),
    ...scheduled("replaces", "overlap: replace", "checkpoint: Go?"),
  });
  const token = await tokenFor(project, "person", "ann");
  const { ask } = await startServe(project);
  const runsOf = async (playbook) => (await ask(`api/runs?playbook=${playbook}`, token)).json.reverse();
  const kindsOf = async (playbook) =>
    (await runsOf(playbook)).map(({ status, waiting }) => waiting?.[0].kind ?? status);
  await until(async () => (await kindsOf("replaces")).join().startsWith("cancelled,cancelled,"));
  await until(() => project.exists("told"));

  expect(await kindsOf("skips")).toEqual(["approval"]);
  expect((await kindsOf("queues")).slice(0, 3)).toEqual(["approval", "queued", "queued"]);
  const { schedules, refusals } = (await ask("api/schedules", token)).json;
  expect(schedules.at(-1)).toMatchObject({
    playbook: "skips",
    next: expect.any(Number),
    last: { refusal: expect.stringContaining("skipped") },
  });
  expect([refusals.length > 1, refusals[0].code, project.lines("told")[0]]).toEqual([
    true,
    "StartSkipped",
    "skips StartSkipped",
  ]);

  await project.catalyst("approve", (await runsOf("queues"))[0].runId);
  await until(async () => (await kindsOf("queues")).join().startsWith("completed,approval,queued"));
});

test("edits are picked up, and a playbook that breaks is told of and stops no other", async () => {
  const project = tempProject({ ...NOTIFY, ...scheduled("one", "", "bash: echo first >> one") });
  await startServe(project);
  await until(() => project.exists("one"));
  project.edit(".xe/playbooks/one.yaml", "first", "second");
  await until(() => project.lines("one").includes("second"));

  project.write(".xe/playbooks/one.yaml", "name: [");
  const two =
    'name: two\nschedule: { cron: "* * * * * *", inputs: { n: 7 } }\ninputs: [number: n]\nsteps: [bash: "echo {{n}} >> two"]';
  project.write(".xe/playbooks/two.yaml", `\uFEFF${two.replaceAll("\n", "\r\n")}`);
  await until(() => project.lines("two").length >= 2 && project.exists("told"));
  expect([project.lines("two")[0], project.lines("told")[0]]).toEqual(["7", expect.stringMatching(/^one /)]);
});

test("of the times that were missed, catchUp runs the last, once", async () => {
  // Three seconds in a row, which begin once the first server has seen them coming and is gone.
  const project = tempProject();
  const token = await tokenFor(project, "person", "ann");
  const first = await startServe(project);
  const times = [4, 5, 6].map((ahead) => new Date((Math.floor(Date.now() / 1000) + ahead) * 1000));
  const cron = `${times.map((time) => time.getUTCSeconds()).join()} * * * * *`;
  const files = {
    ...scheduled("late", "catchUp: true", "display: x", cron),
    ...scheduled("never", "", "display: x", cron),
  };
  for (const [file, text] of Object.entries(files)) project.write(file, text);
  await until(() => project.exists(".xe/runs/records/schedules/never.json"));
  await first.stop();
  await sleep(times[2].getTime() + 2100 - Date.now());

  const { ask } = await startServe(project);
  await until(async () => (await ask("api/schedules", token)).json.refusals.length > 0);
  await until(async () => (await ask("api/runs", token)).json[0]?.status === "completed");
  const stamp = times[2]
    .toISOString()
    .replace(/[-:]|\..*/g, "")
    .replace("T", "-");
  expect((await ask("api/runs", token)).json.map(({ runId }) => runId)).toEqual([`late-${stamp}`]);
  expect((await ask("api/schedules", token)).json.refusals).toMatchObject([{ playbook: "never", code: "StartMissed" }]);
});
