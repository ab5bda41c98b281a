import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { createCatalyst } from "@catalyst/cli";
import type { FlowContext, Outcome, Playbook, PlaybookFlow, StepBlock } from "@catalyst/definition";

interface BothConfig {
  left: StepBlock;
  right: StepBlock;
  last: StepBlock;
}

/** Runs two blocks at once, and a third whatever came of them. */
class BothFlow implements PlaybookFlow<BothConfig> {
  static readonly properties = { left: "steps", right: "steps", last: "steps" } as const;

  async run({ left, right, last }: BothConfig, flow: FlowContext): Promise<Outcome> {
    const outcomes = await Promise.all([
      flow.run("left", left, { parallel: true }),
      flow.run("right", right, { parallel: true }),
    ]);
    const bad = outcomes.find(({ status }) => status !== "completed");
    await flow.run("last", last, { always: true, after: bad });
    return bad ?? { status: "completed", value: outcomes.length };
  }
}

/** Asks, then runs its steps for each number with a variable of its own, and sets a name that no check can foresee. */
class CountFlow implements PlaybookFlow<{ to: number; steps: StepBlock }> {
  static readonly properties = { steps: "steps" } as const;

  async run({ to, steps }: { to: number; steps: StepBlock }, flow: FlowContext): Promise<Outcome> {
    const answer = await flow.wait({ kind: "approval", message: "Count?" });
    if (answer === "cancelled") return { status: "cancelled" };
    if (answer !== "due" && answer.decision === "reject") return flow.fail({ code: "NotCounted", message: "No." });
    const outcomes = await flow.runEach(steps, { count: to, limit: 1 }, (index) => ({ number: index + 1 }));
    flow.set("counted", outcomes.length);
    return { status: "completed" };
  }
}

const noted: unknown[] = [];
const catalyst = await createCatalyst({ root: mkdtempSync("project-") });
catalyst.registerAction("both", BothFlow);
catalyst.registerAction("count", CountFlow);
catalyst.registerAction("note", { execute: async ({ text }: { text: unknown }) => ({ value: noted.push(text) }) });
const note = (text: string) => ({ action: "note", config: { text } });
const playbook: Playbook = {
  name: "own-flows",
  steps: [
    {
      name: "pair",
      action: "both",
      config: {
        left: [note("left")],
        right: [{ action: "count", config: { to: 2, steps: [note("{{number}}")] } }],
        last: [note("last")],
      },
    },
    { action: "return", config: { pair: "{{pair}}", counted: "{{counted}}" } },
  ],
};

// A later release may add hints.
assert.deepEqual(
  (await catalyst.validate(playbook)).filter((found) => !("hint" in found)),
  [],
);
const paused = await catalyst.run(playbook);
assert.deepEqual([paused.waiting.map(({ message }) => message), noted], [["Count?"], ["left"]]);
assert.deepEqual((await catalyst.answer(paused.runId, { decision: "approve" })).outputs, { pair: 2, counted: 2 });
assert.deepEqual(noted.splice(0), ["left", 1, 2, "last"]);

const rejected = await catalyst.answer((await catalyst.run(playbook)).runId, { decision: "reject" });
assert.deepEqual([rejected.error?.code, noted], ["NotCounted", ["left", "last"]]);
console.log("only this");
