import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

describe("a cancel whose clean-up was interrupted", () => {
  const interrupted = async () => {
    const bench = workbench(
      "steps: [{try: [work: a], finally: [{name: save, work: save}, work: tidy]}]\nfinally: [work: last]",
    );
    await bench.interruptAt("save");
    return [bench, await bench.cancel()];
  };

  test.each([
    ["retry", ["save", "tidy"]],
    ["skip", ["tidy"]],
  ])("says which steps did not run, and --%s runs them", async (flag, ran) => {
    const [bench, { status, error, runId }] = await interrupted();
    expect([status, bench.ran]).toEqual(["cancelled", ["a", "save", "last"]]);
    expect(error.message).toContain('did not run: "work: tidy"');
    expect(error.guidance).toContain(`catalyst resume ${runId} --${flag} ${error.step}`);
    expect(await bench.resume({ [flag]: error.step })).toMatchObject({ status: "cancelled", error: null });
    expect(bench.ran.slice(3)).toEqual(ran);
    await expect(bench.resume()).rejects.toMatchObject({ code: "RunEnded" });
  });

  test("is given up by a second cancel", async () => {
    const [bench] = await interrupted();
    expect(await bench.cancel()).toMatchObject({ status: "cancelled", error: null });
    await expect(bench.resume()).rejects.toMatchObject({ code: "RunEnded" });
    expect(bench.ran).toEqual(["a", "save", "last"]);
  });
});

test("a clean-up step with a long retry delay is tried again at once, and the later ones run", async () => {
  const bench = workbench(
    "steps: [work: a]\nfinally: [{work: flaky, errorPolicy: {retryCount: 1, delay: 1h}}, work: tidy]",
  );
  bench.broken.add("flaky");
  await bench.run();
  bench.broken.clear();
  expect(await bench.cancel()).toMatchObject({ status: "cancelled", error: null });
  expect(bench.ran).toEqual(["a", "flaky", "flaky", "tidy"]);
});

test("steps behind a checkpoint in the clean-up do not run, and are named", async () => {
  const bench = workbench("steps: [checkpoint: x]\nfinally: [checkpoint: Delete it?, {name: delete, work: delete}]");
  await bench.run();
  expect([(await bench.cancel()).error.message, bench.ran]).toEqual([expect.stringContaining('"delete"'), []]);
});

test("of an approval and a rejection at once, the one that lost is told", async () => {
  const stop = new AbortController();
  const bench = workbench("steps: [parallel: [{name: ask, checkpoint: x, errorPolicy: Ignore}, safe: busy]]");
  bench.stuck.add("busy");
  const holder = bench.run({}, { signal: stop.signal });
  await bench.reached("busy");
  const outcomes = await Promise.allSettled([bench.approve("ask"), bench.reject("ask")]);
  stop.abort();
  await holder;
  expect(outcomes).toMatchObject([
    { status: "fulfilled" },
    { reason: { code: "AlreadyAnswered", message: expect.stringContaining("was approved") } },
  ]);
});
