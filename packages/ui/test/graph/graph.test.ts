import { tempProject } from "@catalyst/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { draw } from "../../src/graph/layout.js";
import { lanesOf } from "../../src/graph/tree.js";
import { toMermaid } from "../../src/index.js";

const step = (name, more = {}) => ({ site: name, name, action: "bash", effect: true, config: {}, blocks: [], ...more });
const outlineOf = (steps) => ({ name: "subject", blocks: [{ slot: "steps", label: "steps", steps }] });

test("arrows follow dependsOn, and a plain step joins what came before it", () => {
  const outline = outlineOf([step("a"), step("b", { dependsOn: ["a"] }), step("c", { dependsOn: ["a"] }), step("d")]);
  expect(toMermaid({ outline }).match(/n\d --> n\d/g)).toEqual(["n0 --> n1", "n0 --> n2", "n1 --> n3", "n2 --> n3"]);
});

test("a failed round stands for its loop, and is not folded away", () => {
  const steps = Array.from({ length: 100 }, (_, at) => step(`s${at}`));
  const rounds = ["completed", "failed", "completed"].map((status, at) => ({ path: `${at}/s50`, site: "s50", status }));
  const [{ nodes }] = lanesOf({ outline: outlineOf(steps), steps: rounds }, 60);
  expect(nodes.slice(8, 11)).toMatchObject([
    { title: "42 more" },
    { title: "s50", status: "failed", path: "1/s50", rounds: 3, after: [8] },
    { title: "41 more" },
  ]);
});

test("in any graph, every step has a box of its own inside the picture", () => {
  const needs = fc.array(fc.option(fc.uniqueArray(fc.nat(9), { maxLength: 3 }), { nil: undefined }), {
    minLength: 1,
    maxLength: 10,
  });
  fc.assert(
    fc.property(needs, (all) => {
      const steps = all.map((own, at) =>
        step(`s${at}`, { dependsOn: own?.filter((other) => other < at).map((other) => `s${other}`) }),
      );
      const { width, height, boxes } = draw(lanesOf({ outline: outlineOf(steps) }));
      const overlap = (a, b) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      const stray = boxes.filter(
        (box) =>
          box.x < 0 ||
          box.y < 0 ||
          box.x + box.width > width ||
          box.y + box.height > height ||
          boxes.some((other) => overlap(box, other)),
      );
      expect([boxes.length, stray]).toEqual([steps.length, []]);
    }),
    { seed: 7, numRuns: 50 },
  );
});

test("a review loop has its last round's status, and says how the others went", async () => {
  const project = tempProject({
    "it.yaml":
      "name: it\nsteps: [{ max: 3, until: false, loop: [{ try: [{ name: ask, checkpoint: Go? }, { return: {} }], catch: [{ code: default, steps: [display: x] }] }] }]",
  });
  await project.catalyst("run", "it.yaml", "--run-id", "r");
  for (const decision of ["reject", "approve"]) await project.catalyst(decision, "r");
  expect((await project.catalyst("graph", "r")).stdout).toContain("✓ ask ✓1 ✕1");
});
