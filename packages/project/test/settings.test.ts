import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test.each([
  [{ ".xe/config.yaml": "limits:\n  calDepth: 3" }, /config\.yaml:2:3.*Did you mean "callDepth"/s],
  [{ ".xe/config.yaml": "limits: {callDepth: deep}" }, /config\.yaml:1:21.*must be integer/s],
  [{ ".xe/config.yaml": "actions: [not-installed]" }, /Install "not-installed"/],
  [{ ".xe/actions/bad.ts": "\n\nthrow new Error('on purpose');" }, /bad\.ts:3:.*on purpose/s],
])("%j is refused with its place", async (files, words) => {
  expect(await tempProject(files).catalyst("list")).toMatchObject({ code: 2, stderr: expect.stringMatching(words) });
});

test("a limit can be raised", async () => {
  const project = tempProject({
    "it.yaml":
      "name: it\nsteps: [{function: f, inputs: [number: n], steps: [{f: '${{ n + 1 }}', when: n < 60}]}, f: 0]",
  });
  expect((await project.catalyst("run", "it.yaml")).code).toBe(1);
  project.write(".xe/config.yaml", "limits: {callDepth: 70}");
  expect((await project.catalyst("resume")).code).toBe(0);
});

test("the schema has the sections of every package, and a mistake in any is found", async () => {
  const project = tempProject({
    ".xe/config.yaml": "ai: {modle: a}\ntriggers: {froks: true}\ntemporal: {adress: a}\nprune: {dys: 1}",
  });
  const { properties } = JSON.parse((await project.catalyst("schema", "--config")).stdout);
  expect(Object.keys(properties)).toEqual(
    expect.arrayContaining([
      "actions",
      "limits",
      "validate",
      "ai",
      "roles",
      "triggers",
      "prune",
      "temporal",
      "settings",
    ]),
  );
  expect((await project.catalyst("list")).stderr.match(/(?<=Did you mean ")\w+/g).sort()).toEqual([
    "address",
    "days",
    "forks",
    "model",
  ]);
});
