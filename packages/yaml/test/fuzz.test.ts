import { isDiagnosticsError } from "@catalyst/definition";
import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { parseData } from "../src/internal.js";
import { actions, load, withSteps } from "./actions.js";
import { STEP_FORMS, TOP_FORMS } from "./forms.js";

const KEYS = [
  ...Object.keys(actions),
  ..."name id type action config steps then catch code gates inputs outputs string values validation min __proto__".split(
    " ",
  ),
];

function survives(source) {
  const { playbook, diagnostics, locate } = load(source);
  expect(typeof playbook.name).toBe("string");
  expect(JSON.parse(JSON.stringify(playbook)).steps.every(({ action }) => typeof action === "string")).toBe(true);
  if (diagnostics.length === 0) expect(playbook.steps.length).toBeGreaterThan(0);
  const spans = locate ? [locate(["steps", 0, "config", "code"], { offset: 2, length: 3 }), locate(["name"])] : [];
  for (const { line, column, excerpt } of [...diagnostics, ...spans]) {
    expect(line >= 1 && column >= 1 && column <= excerpt.length + 1).toBe(true);
  }
  try {
    parseData(source);
  } catch (error) {
    expect(isDiagnosticsError(error)).toBe(true);
  }
}

test("a playbook with random edits gives a result or diagnostics", () => {
  const original = fc
    .tuple(fc.constantFrom(...STEP_FORMS), fc.constantFrom(...TOP_FORMS), fc.boolean())
    .map(([[step], [keys], block]) => {
      const text = withSteps(`- ${step}`) + keys;
      return block ? dump(parseData(text).value) : text;
    });
  const junk = fc.constantFrom(
    ..."{}[]:,-#&*!|>'\"\\\t\n\r %@?\0",
    "{{",
    "}}",
    "${{ a }}",
    "&a ",
    "*a",
    "<<: ",
    "\n---\n",
    "\n- ",
    "",
  );
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(4), junk), { minLength: 1, maxLength: 4 });
  const edit = (text, [at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut);
  fc.assert(
    fc.property(original, edits, (text, changes) => survives(changes.reduce(edit, text))),
    { seed: 2, numRuns: 2000 },
  );
});

test("our keys in any arrangement give a result or diagnostics", () => {
  const { value, map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...KEYS, null, true, 1, ""),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("map"),
    ),
    map: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 4 }),
  }));
  fc.assert(
    fc.property(map, map, value, (rest, step, input) =>
      survives(JSON.stringify({ name: "p", steps: [step], inputs: [input], ...rest })),
    ),
    { seed: 3, numRuns: 1000 },
  );
});

test("random bytes give diagnostics", () => {
  fc.assert(fc.property(fc.uint8Array({ maxLength: 40 }), survives), { seed: 4, numRuns: 1000 });
});
