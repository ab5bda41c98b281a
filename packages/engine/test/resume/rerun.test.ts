import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const SOURCE = `inputs: [string: who, string: file, {string: key, secret: true}]
steps:
  - {name: pages, for-each: n, in: [1, 2], steps: [work: "get {{n}} {{who}}"]}
  - {name: fetched, work: fetch, value: "{{key}}!"}
  - {name: write, work: "write {{file}} {{pages.completed}} {{fetched}}"}`;
const INPUTS = { who: "me", file: "a.csv", key: "s3cr3t-T0ken" };

async function completed() {
  const bench = workbench(SOURCE);
  const { runId } = await bench.run(INPUTS);
  const journal = await bench.journal();
  bench.ran.length = 0;
  const unchanged = async () => expect(JSON.stringify([...(await bench.store.read(runId)).events()])).toBe(journal);
  return { bench, runId, unchanged };
}

test("a rerun takes the inputs that are not given, and asks for a secret one", async () => {
  const { bench, runId, unchanged } = await completed();
  await expect(bench.run({}, { rerun: { runId } })).rejects.toMatchObject({ code: "SecretMissing" });
  const again = await bench.run({ file: "b.csv" }, { rerun: { runId, askSecret: async () => "other-T0ken" } });
  expect([again.status, again.runId === runId]).toEqual(["completed", false]);
  expect(bench.ran).toEqual(["get 1 me", "get 2 me", "fetch", "write b.csv 2 other-T0ken!"]);
  await unchanged();
});

test("with from, it takes the earlier results and the playbook's present text", async () => {
  const { bench, runId, unchanged } = await completed();
  bench.edit('"write ', '"rewrite ');
  const again = await bench.run({ key: INPUTS.key }, { rerun: { runId, from: "write" } });
  expect([again.status, bench.ran]).toEqual(["completed", ["rewrite a.csv 2 s3cr3t-T0ken!"]]);
  expect(await bench.journal()).not.toContain("s3cr3t");
  expect((await bench.report()).steps.map(({ status }) => status)).toEqual(Array(5).fill("completed"));
  await unchanged();
});

test.each([
  ["StepNotFound", "wrote", () => {}],
  ["PlaybookChanged", "write", (bench) => bench.edit("work: fetch", "work: pull")],
])("one that is refused with %s leaves no run behind", async (code, from, change) => {
  const { bench, runId } = await completed();
  change(bench);
  await expect(bench.run({ key: INPUTS.key }, { rerun: { runId, from } })).rejects.toMatchObject({ code });
  expect([(await bench.engine().list()).length, bench.ran]).toEqual([1, []]);
});

test("a cancelled run can be taken up in a new one", async () => {
  const bench = workbench("steps: [work: a, {name: ask, checkpoint: x}, work: b]");
  const { runId } = await bench.run();
  await bench.cancel();
  await bench.run({}, { rerun: { runId, from: "ask" } });
  expect([(await bench.approve()).status, bench.ran]).toEqual(["completed", ["a", "b"]]);
});
