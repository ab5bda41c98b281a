import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { timetableOf } from "../src/index.js";

test.each([
  [
    "a time that spring skips runs as the clocks jump",
    "30 2 * * *",
    "2027-03-13",
    ["13T07:30", "14T07:00", "15T06:30"],
  ],
  ["a time that autumn repeats runs once", "30 1 * * *", "2027-11-06", ["06T05:30", "07T05:30", "08T06:30"]],
  ["an interval goes on through that hour", "0 * * * *", "2027-11-07T04:30Z", ["07T05:00", "07T06:00", "07T07:00"]],
])("%s", (_, cron, from, wanted) => {
  const timetable = timetableOf({ cron, timezone: "America/New_York" });
  const times = [Date.parse(from)];
  for (const _ of wanted) times.push(timetable(times.at(-1)));
  expect(times.slice(1).map((time) => new Date(time).toISOString().slice(8, 16))).toEqual(wanted);
});

test("validate finds each mistake in a schedule, with its line", async () => {
  const schedules = {
    fields: '"0 3 * *"',
    range: '"61 3 * * *"',
    date: '"2030-01-01T00:00:00"',
    never: '"0 0 30 2 *"',
    zone: '{ cron: "@daily", timezone: Europe/Berln }',
    overlap: '{ cron: "@daily", overlap: wait }',
    inputs: '{ cron: "@daily", inputs: { cuont: 1 } }',
    sound: '{ cron: "0 0 3 * * MON", timezone: UTC, overlap: Queue, catchUp: yes, inputs: { count: 1 } }',
  };
  const inputs = "inputs: [number: count, { string: key, secret: true, required: true }]";
  const project = tempProject(
    Object.fromEntries(
      Object.entries(schedules).map(([name, text]) => [
        `.xe/playbooks/${name}.yaml`,
        `name: ${name}\nschedule: ${text}\n${inputs}\nsteps: [display: x]`,
      ]),
    ),
  );
  const { diagnostics } = (await project.catalyst("validate", "--json")).json;
  expect(diagnostics.map(({ file, line, code }) => `${/(\w+)\.yaml/.exec(file)[1]}:${line} ${code}`).sort()).toEqual([
    "date:2 InvalidSchedule",
    "fields:2 InvalidSchedule",
    "inputs:2 UnknownInput",
    "never:2 InvalidSchedule",
    "overlap:2 InvalidType",
    "range:2 InvalidSchedule",
    "zone:2 InvalidSchedule",
  ]);
});
