import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

/** More than are kept pending. */
const COUNT = 1100;
const asking = (more = "") => `steps:
  - name: each
    for-each: n
    in: [${[...Array(COUNT).keys()]}]
    maxParallel: 8
    steps:
      - work: "before {{n}}"
      - { name: ask, checkpoint: "Go {{n}}?" }
      - work: "after {{n}}"
    ${more}
finally: [work: tidy]`;
const count = (bench, word: string) => bench.ran.filter((id) => id.startsWith(word)).length;

test("of very many open checkpoints, any one is answered, and no work is done twice", async () => {
  const bench = workbench(asking());
  expect((await bench.run()).waiting).toHaveLength(COUNT);
  await bench.approve("each/3/ask");
  expect((await bench.approve("each/1090/ask")).waiting).toHaveLength(COUNT - 2);
  expect([count(bench, "before"), bench.ran.slice(COUNT)]).toEqual([COUNT, ["after 3", "after 1090"]]);
});

test("an answer reaches a checkpoint that the live run has let go of", async () => {
  const bench = workbench(asking());
  bench.stuck.add(`before ${COUNT - 1}`);
  const controller = new AbortController();
  const running = bench.run({}, { signal: controller.signal });
  await bench.reached(`before ${COUNT - 1}`);
  await bench.approve("each/1050/ask");
  await bench.reached("after 1050");
  controller.abort();
  await running;
  expect([count(bench, "before"), count(bench, "after")]).toEqual([COUNT, 1]);
});

test("a cancel ends them all, and the clean-up runs", async () => {
  const bench = workbench(asking());
  await bench.run();
  expect(await bench.cancel()).toMatchObject({ status: "cancelled", waiting: [] });
  expect(bench.ran.slice(COUNT)).toEqual(["tidy"]);
});

test("a rejection with failFast ends them all", async () => {
  const bench = workbench(asking("failFast: true"));
  await bench.run();
  expect(await bench.reject("each/1090/ask")).toMatchObject({ status: "failed", waiting: [] });
  expect(count(bench, "after")).toBe(0);
});
