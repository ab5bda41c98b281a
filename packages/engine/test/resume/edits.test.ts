import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const kinds = ({ waiting }) => waiting.map(({ kind }) => kind);

describe("an interrupted step keeps its doubt", () => {
  const PAY = "{work: pay, value: ./pay.sh}";
  const VERBOSE = "{work: pay, value: ./pay.sh --verbose}";

  test.each([
    ["an idempotent step before it, and a flag", `{work: check, value: ./pay.sh, idempotent: true}, ${VERBOSE}`],
    ["a step after it that is more like its old text", `${VERBOSE}, {work: pay, value: ./pay.sh, note: ""}`],
    ["a name and a flag", "{name: charge, work: pay, value: ./pay.sh --verbose}"],
    ["another action", "{other: {id: pay, value: ./pay.sh}}"],
  ])("through an edit that adds %s", async (_what, edited) => {
    const bench = workbench(`steps: [${PAY}]`).add("other", { execute: async () => bench.ran.push("pay") });
    await bench.interruptAt("pay");
    bench.edit(PAY, edited);
    expect(kinds(await bench.resume({ keep: true }))).toEqual(["outcome-unknown"]);
    expect(bench.ran.filter((id) => id === "pay")).toHaveLength(1);
  });

  test.each([
    ["interrupted, into a flow", PAY, `try: [${VERBOSE}]`, (bench) => bench.interruptAt("pay")],
    ["interrupted, out of one", `try: [${PAY}]`, PAY, (bench) => bench.interruptAt("pay")],
    ["finished", PAY, `try: [${PAY}]`, (bench) => bench.run()],
  ])("and --keep does not run it twice when it is moved: %s", async (_what, before, after, stop) => {
    const bench = workbench(`steps: [${before}, checkpoint: x]`);
    await stop(bench);
    bench.edit(before, after);
    await expect(bench.resume({ keep: true })).rejects.toMatchObject({
      code: "PlaybookChanged",
      message: expect.stringContaining("moved"),
    });
  });

  test.each([
    ["a sibling's failure", "{parallel: [work: pay, work: bad], failFast: true"],
    ["its timeout", "{try: [playbook: child], timeout: 50"],
  ])("through the retry of a flow that %s stopped", async (_how, flow) => {
    const bench = workbench({ main: `steps: [${flow}, errorPolicy: {retryCount: 1}}]`, child: "steps: [work: pay]" });
    bench.stuck.add("pay");
    bench.broken.add("bad");
    expect(kinds(await bench.run())).toEqual(["outcome-unknown"]);
    expect(bench.ran.filter((id) => id === "pay")).toHaveLength(1);
  });

  test("and its idempotency key, by which it is looked up", async () => {
    const made = [];
    const post = {
      execute: (_config, { idempotencyKey }) =>
        made.push(idempotencyKey) && { error: new Error("Lost."), code: "PostTimeout" },
      recover: async (_config, { idempotencyKey }) => (made.includes(idempotencyKey) ? { value: "found" } : undefined),
    };
    const bench = workbench("steps: [{try: [post: ~], errorPolicy: {retryCount: 1}}]").add("post", post);
    expect([(await bench.run()).status, made.length]).toEqual(["completed", 1]);
  });
});

describe("--keep after a loop's list was edited runs each item once", () => {
  test.each([
    ["[z, a, b, c]", "", ["c", "z"]],
    ["[b, c]", "", ["c"]],
    ["[a, b, c2]", "", ["c2"]],
    ["[c, b, a, a]", "", ["c", "a"]],
    ["[z, a, b, c]", ", maxParallel: 2", ["c", "z"]],
    ["[z, y, a]", ", maxParallel: 2", ["z", "y"]],
  ])("%s%s", async (list, more, ran) => {
    const bench = workbench(`steps: [{for-each: n, in: [a, b, c], steps: [work: "{{n}}"]${more}}, checkpoint: x]`);
    bench.broken.add("c");
    await bench.run();
    bench.broken.clear();
    bench.edit("[a, b, c]", list);
    expect((await bench.resume({ keep: true })).status).toBe("paused");
    expect(bench.ran.slice(3)).toEqual(ran);
  });

  test("and leaves out a failed item that was taken from the middle", async () => {
    const bench = workbench('steps: [{for-each: n, in: [a, b, c], maxParallel: 2, steps: [work: "{{n}}"]}]');
    bench.broken.add("b");
    await bench.run();
    bench.edit("[a, b, c]", "[a, c]");
    expect([(await bench.resume({ keep: true })).status, bench.ran]).toEqual(["completed", ["a", "b", "c"]]);
  });
});
