import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { StateError } from "@catalyst/definition";
import { describe, expect, onTestFinished, test } from "vitest";
import { MemoryRunStore } from "../../src/journal/memory-store.js";
import { waitingAt, workbench } from "../workbench.js";

/** A run that has failed at `id`, which is mended again. */
async function failedAt(id, source) {
  const bench = workbench(source);
  bench.broken.add(id);
  expect((await bench.run()).status).toBe("failed");
  bench.broken.clear();
  return bench;
}

describe("after a failure", () => {
  test("three failures at three steps repeat nothing, and keep every value", async () => {
    const bench = workbench(
      "steps: [{name: a, work: a}, {name: b, work: b}, {name: c, work: c}, {name: d, work: d}, return: '{{a}}{{b}}{{c}}{{d}}']",
    );
    bench.broken.add("b").add("c").add("d");
    let result = await bench.run();
    for (const id of ["b", "c", "d"]) {
      expect(result.error.step).toBe(id);
      bench.broken.delete(id);
      result = await bench.resume();
    }
    expect(result.outputs).toEqual({ result: "abcd" });
    expect(bench.ran).toEqual(["a", "b", "b", "c", "c", "d", "d"]);
    expect(await bench.resume()).toEqual(result);
  });

  test("a new run leaves an older one untouched", async () => {
    const bench = await failedAt("a", "steps: [work: a]");
    const [{ runId }] = await bench.engine().runs();
    expect((await bench.run()).runId).not.toBe(runId);
    expect((await bench.engine().status(runId)).status).toBe("failed");
  });

  test("caught and continued failures stay as they are", async () => {
    const bench = workbench(
      "steps: [{work: a, errorPolicy: Continue}, {try: [work: b], catch: [{code: default, steps: [work: c, work: d]}]}]",
    );
    bench.broken.add("a").add("b").add("d");
    await bench.run();
    bench.broken.clear();
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b", "c", "d", "d"]);
  });

  test("a handler that only logs is no obstacle, and runs afresh at the new end", async () => {
    const bench = await failedAt(
      "b",
      "steps: [work: a, work: b]\ncatch: [{code: default, steps: [log-error: failed]}]\nfinally: [display: bye]",
    );
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.events.filter(({ type }) => type === "display")).toHaveLength(2);
  });

  test.each([
    ["steps: [{name: a, work: a}, work: b]\nfinally: [{name: undo, work: undo}]", ["undo"]],
    [
      "steps: [{name: a, work: a}, {try: [work: b], catch: [{code: default, steps: [{name: undo, work: undo}, throw: Again]}]}]",
      [],
    ],
  ])("a handler that may have undone work needs --keep or --from (%#)", async (source, end) => {
    const kept = await failedAt("b", source);
    const before = await kept.journal();
    await expect(kept.resume()).rejects.toMatchObject({
      code: "HandlerRan",
      message: expect.stringContaining("undo"),
      guidance: expect.stringMatching(/--keep.*--from/),
    });
    expect(await kept.journal()).toBe(before);
    await kept.resume({ keep: true });
    expect(kept.ran).toEqual(["a", "b", "undo", "b", ...end]);

    const redone = await failedAt("b", source);
    await redone.resume({ from: "a" });
    expect(redone.ran).toEqual(["a", "b", "undo", "a", "b", ...end]);
  });

  test("a failed step can be skipped", async () => {
    const bench = await failedAt("a", "steps: [{name: a, work: a}, return: {a: '{{a}}'}]");
    await expect(bench.resume({ skip: "b" })).rejects.toMatchObject({ code: "StepNotFound" });
    expect((await bench.resume({ skip: "a" })).outputs).toEqual({ a: null });
  });

  test("a throw under an if has its condition looked at again", async () => {
    const bench = workbench("steps: [work: a, {if: 1 < 2, then: [throw: NotReady]}, work: b]");
    await bench.run();
    bench.edit("1 < 2", "1 > 2");
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b"]);
  });

  test("raising a loop's max goes on after its finished rounds", async () => {
    const bench = workbench("steps: [{loop: [work: '{{n}}'], index: n, until: n == 2, max: 2}]");
    await bench.run();
    bench.edit("max: 2", "max: 5");
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["0", "1", "2"]);
  });
});

describe("after an interruption", () => {
  test("the step waits until it is retried or skipped, and no policy or handler sees it", async () => {
    const bench = workbench(
      "steps: [work: a, {name: b, work: b, errorPolicy: Continue, gates: [work: check]}]\nfinally: [work: tidy]",
    );
    expect((await bench.interruptAt("b")).status).toBe("interrupted");
    for (const executionMode of ["manual", "autonomous"]) {
      expect((await bench.resume({ executionMode })).waiting).toMatchObject([{ step: "b", kind: "outcome-unknown" }]);
    }
    for (const answer of [bench.approve, bench.reject])
      await expect(answer("b")).rejects.toMatchObject({ code: "InvalidChoice" });
    expect((await bench.approve("b", { choices: ["skip"] })).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b", "check", "tidy"]);
  });

  test("an idempotent step simply runs again", async () => {
    const bench = workbench("steps: [work: a, {work: b, idempotent: true}]");
    await bench.interruptAt("b");
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b", "b"]);
  });

  test.each([
    [async () => ({ value: "found" }), { outputs: { result: "found" } }],
    [async () => undefined, { outputs: { result: "made" } }],
    [
      () => Promise.reject(new Error("offline")),
      { waiting: [{ kind: "outcome-unknown", message: expect.stringContaining("offline") }] },
    ],
  ])("recover settles it (%#)", async (recover, expected) => {
    const bench = workbench("inputs: [{string: s, default: x}]\nsteps: [{name: a, post: '{{s}}'}, return: '{{a}}']");
    const execute = async (_config, { signal }) =>
      bench.ran.push("post") > 1
        ? { value: "made" }
        : new Promise((_, reject) => signal.addEventListener("abort", reject));
    await bench.add("post", { execute, recover }).interruptAt("post");
    expect(await bench.resume()).toMatchObject(expected);
  });

  test("a journal that cannot be written interrupts the run, unseen by catch", async () => {
    const store = new MemoryRunStore();
    const create = store.create.bind(store);
    store.create = async (options) => {
      const writer = await create(options);
      let full = false;
      const append = (event) => {
        full ||= event.path?.endsWith("/b");
        if (full) throw new StateError("The disk is full.", "DiskFull", "Free some space.");
        writer.append(event);
      };
      return { ...writer, append };
    };
    const bench = workbench(
      "steps: [{try: [work: a, {name: b, work: b, errorPolicy: Ignore}], catch: [{code: default, steps: [work: never]}]}]",
      { store },
    );
    expect(await bench.run()).toMatchObject({ status: "interrupted", error: { code: "DiskFull" } });
    expect(await bench.engine().runs()).toMatchObject([{ status: "interrupted" }]);
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b"]);
  });
});

test.each([true, false])("a script does not begin until its start is synced (the sync works: %s)", async (works) => {
  const root = mkdtempSync(join(tmpdir(), "catalyst-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const store = new MemoryRunStore();
  const create = store.create.bind(store);
  const ranAtSync = [];
  const flush = async (sync) => {
    if (!sync) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
    ranAtSync.push(existsSync(join(root, "ran")));
    if (!works) throw new StateError("The disk is full.", "DiskFull");
  };
  store.create = async (options) => ({ ...(await create(options)), flush });
  const { status } = await workbench("steps: [bash: touch ran]", { store, root, actions: [bash] }).run();
  expect([ranAtSync[0], existsSync(join(root, "ran")), status]).toEqual([
    false,
    works,
    works ? "completed" : "interrupted",
  ]);
});

describe("after an edit", () => {
  const SOURCE = `
steps:
  - work: same
  - work: same
  - {name: each, for-each: n, in: [1, 2], steps: [work: "up {{n}}"]}
  - {if: true, then: [work: taken], else: [work: untaken]}
  - {name: bad, work: bad}
  - {work: later, gates: [work: check]}
  - {checkpoint: Sure?}`;

  test.each([
    ["work: bad}", "work: mended}", ["mended", "later", "check"]],
    ["work: later", "work: sooner", ["bad", "sooner", "check"]],
    ["steps:\n", "steps:\n  - work: added\n", ["added", "bad", "later", "check"]],
    ["work: untaken", "work: other", ["bad", "later", "check"]],
    ["  - {name: bad, work: bad}\n", "", ["later", "check"]],
    ["name: each", "name: renamed", ["bad", "later", "check"]],
    [
      "{work: later, gates: [work: check]}",
      "{gates: [work: check], work: 'later'} # a comment",
      ["bad", "later", "check"],
    ],
  ])("%j to %j is taken", async (from, to, ran) => {
    const bench = await failedAt("bad", SOURCE);
    bench.ran.length = 0;
    bench.edit(from, to);
    expect((await bench.resume()).status).toBe("paused");
    expect((await bench.approve()).status).toBe("completed");
    expect(bench.ran).toEqual(ran);
  });

  test.each([
    ["work: same", "work: different", "finished, was changed"],
    ["  - work: same\n", "", "finished, was removed"],
    ["up {{n}}", "down {{n}}", 'within "each"'],
    ["in: [1, 2]", "in: [1, 2, 3]", '"each"'],
    ["work: taken", "work: other", "was changed"],
    [", gates: [work: check]", "", "the gate"],
    ["work: check", "work: easy", "the gate"],
    ["{work: later,", "{work: later, errorPolicy: Ignore,", "the gate"],
    ["  - {checkpoint: Sure?}", "", "the checkpoint"],
    ["checkpoint: Sure?", "checkpoint: Sure?, when: false", "the checkpoint"],
  ])("%j to %j is refused, and --keep repeats nothing", async (from, to, words) => {
    const bench = await failedAt("bad", SOURCE);
    bench.ran.length = 0;
    bench.edit(from, to);
    await expect(bench.resume()).rejects.toMatchObject({
      code: "PlaybookChanged",
      message: expect.stringContaining(words),
    });
    expect(bench.ran).toEqual([]);
    const { status } = await bench.resume({ keep: true });
    if (status === "paused") expect((await bench.approve()).status).toBe("completed");
    expect(bench.ran.slice(0, 2)).toEqual(["bad", "later"]);
  });

  test("a loop's finished rounds stay finished, in a child that was edited", async () => {
    const bench = await failedAt("b2", {
      main: "steps: [playbook: child]",
      child: "steps: [{for-each: n, in: [1, 2, 3], steps: [work: 'b{{n}}', work: 'c{{n}}']}]",
    });
    bench.edit("work: 'b{{n}}', work: 'c{{n}}'", "work: 'B{{n}}', work: 'C{{n}}'", "child");
    await bench.resume();
    expect(bench.ran).toEqual(["b1", "c1", "b2", "B2", "C2", "B3", "C3"]);
  });

  test("an edit with a mistake is refused, and a deleted file leaves the recorded playbook", async () => {
    const bench = await failedAt("b", "steps: [work: a, work: b]");
    bench.edit("work: b", "wrok: b");
    await expect(bench.resume()).rejects.toMatchObject({ code: "UnknownAction" });
    delete bench.files.main;
    expect((await bench.resume()).status).toBe("completed");
  });

  test("approving does not get round an edit of the checkpoint", async () => {
    const bench = workbench("steps: [checkpoint: Deploy to test?, work: a]");
    await bench.run();
    bench.edit("test?", "prod?");
    await expect(bench.approve()).rejects.toMatchObject({ code: "PlaybookChanged" });
    expect((await bench.approve(undefined, { keep: true })).status).toBe("completed");
  });

  test("--from reaches into a finished loop, and redoes only what depends on that step", async () => {
    const bench = workbench(`
steps:
  - {var: all, value: ""}
  - name: each
    for-each: n
    in: [1, 2, 3]
    steps: [work: "a{{n}}", {name: b, work: "b{{n}}"}, {var: all, value: "{{all}}{{b}}"}]
  - {name: aside, work: aside, dependsOn: []}
  - {name: ask, checkpoint: x}
  - return: "{{all}}"`);
    await bench.run();
    bench.ran.length = 0;
    await expect(bench.resume({ from: "b" })).rejects.toMatchObject({ code: "AmbiguousStep" });
    expect(waitingAt(await bench.resume({ from: "each/1/b" }))).toEqual(["ask"]);
    expect((await bench.approve()).outputs).toEqual({ result: "b1b2b3" });
    expect(bench.ran).toEqual(["b2", "a3", "b3"]);
  });

  test("--from in one parallel item leaves the others, and gives the step a new idempotency key", async () => {
    const keys = [];
    const bench = workbench(
      "steps: [{name: each, for-each: n, in: [1, 2], maxParallel: 2, steps: [{name: k, key: ~}]}, checkpoint: x]",
    );
    await bench.add("key", { execute: async (_, { idempotencyKey }) => ({ value: keys.push(idempotencyKey) }) }).run();
    await bench.resume({ from: "each/0/k" });
    expect(new Set(keys).size).toBe(3);
    expect(keys).toHaveLength(3);
  });
});

describe("a playbook written as code", () => {
  const start = async (execute) => {
    const bench = workbench("");
    const playbook = (body) => ({ name: "code", inputs: [{ name: "n", type: "number", default: 2 }], execute: body });
    const first = await bench.engine().run(playbook(execute), {}, { runId: "r" });
    return {
      bench,
      first,
      resume: (body = execute) => bench.engine().resume("r", { playbook: playbook(body), executionMode: "autonomous" }),
    };
  };
  const original = async ({ n }, { step }) => {
    const a = await step("a", "work", "{{not a placeholder}}");
    const both = await Promise.all(
      [1, 2].map(async (id) => step(`c${id}`, "work", await step(`b${id}`, "work", id * n))),
    );
    await step("ask", "checkpoint", "Go?");
    return { a, both };
  };

  test("resumes like any other", async () => {
    const { bench, first, resume } = await start(original);
    expect(waitingAt(first)).toEqual(["ask"]);
    await expect(bench.engine().resume("r")).rejects.toMatchObject({ code: "PlaybookNotFound" });
    expect((await resume()).outputs).toEqual({ a: "{{not a placeholder}}", both: [2, 4] });
    expect(bench.ran).toHaveLength(5);
  });

  test.each([
    ["another config", (_, { step }) => step("a", "work", "other").catch(() => step("z", "work", "z"))],
    ["another name", (_, { step }) => step("z", "work", "z")],
    ["another order", (_, { step }) => step("b1", "work", 2)],
    ["fewer calls", async () => ({})],
  ])("stops at %s, and goes on once that is undone", async (_name, changed) => {
    const { bench, resume } = await start(original);
    expect((await resume(changed)).error.code).toBe("NondeterministicPlaybook");
    expect((await resume()).status).toBe("completed");
    expect(bench.ran).toHaveLength(5);
  });

  test("can catch a step's error, and its own error fails the run", async () => {
    const { first } = await start(async (_, { step }) => {
      const code = await step("t", "throw", "Oops").catch((error) => error.code);
      throw new Error(`caught ${code}`);
    });
    expect(first.error).toMatchObject({ code: "PlaybookThrew", message: "caught Oops" });
  });
});

test("a run that the original Catalyst saved goes on after its completed steps", async () => {
  const store = new MemoryRunStore();
  const legacy = {
    runId: "old",
    playbookName: "main",
    status: "failed",
    startTime: "2026-01-01T00:00:00.000Z",
    inputs: {},
    currentStepName: "work-3",
  };
  const saved = {
    ...legacy,
    variables: { a: "saved", extra: 1 },
    completedSteps: ["a", "work-2"],
    logs: [{ step: "a", level: "info", message: "m" }],
  };
  const open = store.open.bind(store);
  store.open = async (runId) => ({ ...(await open(runId)), legacy: saved });
  const writer = await store.create({ runId: "old", startTime: 0 });
  store.open = async () => writer;
  const bench = workbench(
    "steps: [{name: a, work: a}, work: b, work: c, return: '{{a}} {{extra}} ${{ logs().length }}']",
    { store },
  );
  expect((await bench.engine().resume("old")).outputs).toEqual({ result: "saved 1 1" });
  expect(bench.ran).toEqual(["c"]);
});
