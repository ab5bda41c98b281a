import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FileRunStore } from "@catalyst/persistence";
import { tempProject } from "@catalyst/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { History } from "../../src/journal/history.js";
import { MemoryRunStore } from "../../src/journal/memory-store.js";
import { finish, randomPlaybooks, World } from "../random-playbook.js";
import { waitingAt, workbench } from "../workbench.js";

const copy = (data) => JSON.parse(JSON.stringify(data));
const folded = (events) => History.read({ runId: "r", events: () => copy(events), logFile: () => undefined });

test("a summary made after any event, with the events that follow, is the same as the whole journal", async () => {
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const world = new World(seed);
    const bench = world.equip(workbench(randomPlaybooks(seed)));
    await finish(bench, world);
    const events = [...(await bench.store.read("r")).events()];
    const state = (history) =>
      copy([{ ...history.summary(), highlights: 0 }, history.openWaits().map(({ wait }) => wait)]);
    for (let cut = 1; cut < events.length; cut += 1 + (events.length >> 4)) {
      const end = Math.min(cut * 2, events.length);
      const summary = () => ({
        data: copy(folded(events.slice(0, cut)).summary()),
        events: copy(events.slice(cut, end)),
      });
      expect(state(History.read({ summary }))).toEqual(state(folded(events.slice(0, end))));
    }
  });
  await fc.assert(property, { seed: 24, numRuns: 25 });
});

test("a run that is always taken up from a summary ends as one that reads its journal", async () => {
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const store = new MemoryRunStore();
    const open = store.open.bind(store);
    store.open = async (runId) => {
      const writer = await open(runId);
      return { ...writer, summary: () => ({ data: copy(folded([...writer.events()]).summary()), events: [] }) };
    };
    const ends = [];
    for (const options of [{}, { store }]) {
      const world = new World();
      ends.push([await finish(world.equip(workbench(randomPlaybooks(seed), options)), world), world.calls.sort()]);
    }
    expect(ends[1]).toEqual(ends[0]);
  });
  await fc.assert(property, { seed: 25, numRuns: 40 });
});

const LONG = `steps:
  - { name: first, work: first }
  - { try: [work: flop], catch: [{ code: Broken, steps: [log-info: caught] }] }
  - { var: sum, value: 0 }
  - name: count
    index: n
    max: 1500
    until: n === 1499
    loop: [{ name: add, var: sum, value: "\${{ sum + n }}" }]
  - { name: ask, checkpoint: Go? }
  - { name: last, work: last }
  - return: { sum: "{{sum}}", first: "{{first}}" }`;
const OUTPUTS = { sum: 1_124_250, first: "first" };

async function pausedLongRun() {
  const runsDir = join(tempProject({}).root, "runs");
  const bench = workbench(LONG, { store: new FileRunStore({ runsDir }) });
  bench.broken.add("flop");
  expect(waitingAt(await bench.run({}, { runId: "r" }))).toEqual(["ask"]);
  const [summary, journal] = ["summary.json", "journal.jsonl"].map((name) => join(runsDir, "run-r", name));
  return { bench, summary, journal };
}

test("a long run is opened without its events, and --from still reaches back into them", async () => {
  const { bench } = await pausedLongRun();
  expect([...(await bench.store.read("r")).summary().events]).toEqual([]);
  bench.broken.add("last");
  expect((await bench.approve()).status).toBe("failed");
  bench.broken.clear();
  expect(waitingAt(await bench.resume({ from: "count/1498/add" }))).toEqual(["ask"]);
  expect((await bench.approve()).outputs).toEqual(OUTPUTS);
  expect(bench.ran).toEqual(["first", "flop", "last", "last"]);
});

test("a brief report has the latest steps and those that failed, each as the whole report has it", async () => {
  const { bench } = await pausedLongRun();
  const whole = await bench.engine().report("r", { values: false });
  const brief = await bench.engine().report("r", { brief: true });
  const listed = ({ steps }) => steps.map(({ path, status, label, error }) => ({ path, status, label, error }));
  expect([whole.partial, brief.partial, brief.waits]).toEqual([undefined, true, whole.waits]);
  expect(brief.steps.length).toBeLessThan(40);
  expect(listed(brief).slice(-30)).toEqual(listed(whole).slice(-30));
  expect(listed(brief)).toContainEqual(listed(whole).find(({ status }) => status === "failed"));
});

test.each([
  ["is gone", ({ summary }) => rmSync(summary)],
  ["is cut short", ({ summary }) => writeFileSync(summary, readFileSync(summary).subarray(0, 500))],
  [
    "was edited",
    ({ summary }) => writeFileSync(summary, readFileSync(summary, "utf8").replaceAll("1124250", "1124251")),
  ],
  [
    "is of a journal that now has CRLF",
    ({ journal }) => writeFileSync(journal, readFileSync(journal, "utf8").replaceAll("\n", "\r\n")),
  ],
  ["is followed by a torn line", ({ journal }) => appendFileSync(journal, '{"crc":"12')],
])("a run whose summary %s goes on as it would have", async (_how, change) => {
  const run = await pausedLongRun();
  expect(existsSync(run.summary)).toBe(true);
  change(run);
  expect((await run.bench.approve()).outputs).toEqual(OUTPUTS);
  expect((await run.bench.report()).steps).toHaveLength(1509);
});

test("a summary hides no damage to the journal", async () => {
  const { bench, journal } = await pausedLongRun();
  writeFileSync(journal, readFileSync(journal, "utf8").replace("count/700/add", "count/701/add"));
  await expect(bench.approve()).rejects.toMatchObject({ code: "JournalDamaged" });
});
