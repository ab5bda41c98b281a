import fc from "fast-check";
import { expect, test } from "vitest";
import { newestFirst, RunTable, rowOf } from "../../src/runs/run-table.js";
import { summaryOf } from "../../src/runs/summary.js";

const word = fc.constantFrom("ab", "b", "Ünï", "a.c", "xyz");
const status = fc.constantFrom("paused", "failed", "completed");
const time = fc.integer({ min: 1, max: 20 });
const run = fc.record({ playbookName: fc.constantFrom("p", "q"), status, time, input: word, asks: fc.boolean() });
const query = fc.record(
  {
    ...{ playbook: fc.constantFrom("p", "none"), since: time, until: time, offset: fc.nat(3), limit: fc.nat(5) },
    status: fc.oneof(status, fc.constant("waiting")),
    text: fc.array(word, { maxLength: 2 }).map((words) => words.join(" ").toUpperCase()),
  },
  { requiredKeys: [] },
);

test("the table finds what a plain filter finds", () => {
  fc.assert(
    fc.property(fc.array(run, { maxLength: 30 }), query, (runs, wanted) => {
      const rows = runs.map(({ time, input, asks, ...state }, at) => {
        const waiting = [{ step: "s", kind: asks ? "approval" : "timer", message: "" }];
        const more = { startTime: new Date(time).toISOString(), inputs: { in: input }, spending: { tokens: 2 } };
        return { ...rowOf(summaryOf({ ...state, ...more, waiting, runId: `${at}` })), input, asks };
      });
      const { playbook, status, since = 0, until = 99, text = "", offset = 0, limit = 50 } = wanted;
      const found = rows
        .sort(newestFirst)
        .filter(
          ({ summary, time }) =>
            (playbook ?? summary.playbookName) === summary.playbookName && time >= since && time < until,
        )
        .filter(({ summary, asks }) => (status === "waiting" ? asks : (status ?? summary.status) === summary.status))
        .filter(({ input }) => text.split(" ").every((one) => input.toUpperCase().includes(one)));
      expect(new RunTable(rows).find(wanted)).toMatchObject({
        runs: found.slice(offset, offset + limit).map(({ summary }) => summary),
        total: found.length,
        spending: found.length > 0 ? { tokens: 2 * found.length } : {},
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});
