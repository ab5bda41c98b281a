import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { actions, clean, hasShared, load, marked, shared, withSteps } from "./actions.js";
import { STEP_FORMS, TOP_FORMS } from "./forms.js";

test.each(STEP_FORMS)("the step %s is read", (step, expected) => {
  expect(clean(withSteps(`- ${step}`)).steps).toEqual([expected]);
});

test.each(TOP_FORMS)("the top level %j is read", (keys, expected) => {
  expect(clean(`id: p\nsteps: [{display: a}]\n${keys}`)).toEqual({
    name: "p",
    steps: [{ action: "display", config: { message: "a" } }],
    ...expected,
  });
});

test("a function can be called from anywhere, with a map, a list or a scalar", () => {
  const { steps } = clean(
    withSteps(`
- {action: x, tag: {version: 1.30, n: 1.30}, name: first}
- tag: [007, 007]
- tag: 1.10
- if: true
  then:
    - action: function
      config: {name: tag, inputs: [{string: version}, {number: n}, {name: action}], steps: [{bash: a}]}`),
  );
  expect(steps.slice(0, 3)).toEqual([
    { action: "tag", config: { version: "1.30", n: 1.3, action: "x" }, name: "first" },
    { action: "tag", config: ["007", 7] },
    { action: "tag", config: "1.10" },
  ]);
});

test.each([
  ["{name: a, bsah: make}", "bsah"],
  ["{log-inf: hi, action: setup}", "log-inf"],
  ["{action: bsah, config: {}}", "bsah"],
  ["{id: a, type: bsah, code: x}", "bsah"],
  ["{ai-promt: hi, return: a list}", "ai-promt"],
  ["{constructor: x}", "constructor"],
  ["{__proto__: x}", "__proto__"],
])("the unknown action of %s is left for the engine to report, at its name", (step, name) => {
  const { playbook, diagnostics, locate } = load(withSteps(`- ${step}`));
  expect([diagnostics, playbook.steps[0].action, marked(locate(["steps", 0, "action"]))]).toEqual([[], name, name]);
});

test("anchors, aliases and merge keys work, and a map's own keys win", () => {
  const { steps } = clean(
    "name: p\nx-a: &a {cwd: a, bash: x}\nx-b: &b {cwd: b, name: n}\nsteps: [*a, {bash: y, <<: [*a, *b]}]",
  );
  expect(steps).toEqual([
    { action: "bash", config: { code: "x" }, cwd: "a" },
    { action: "bash", config: { code: "y" }, cwd: "a", name: "n" },
  ]);
});

describe("a file as people save it gives the same playbook", () => {
  const text = 'name: café\nsteps:\n  - bash: |\n      echo "é 😀"\n      ls\n';
  const crlf = text.replaceAll("\n", "\r\n");
  const expected = { name: "café", steps: [{ action: "bash", config: { code: 'echo "é 😀"\nls\n' } }] };
  test.each([
    ["CRLF", crlf],
    ["CR", text.replaceAll("\n", "\r")],
    ["CRLF converted twice", text.replaceAll("\n", "\r\r\n")],
    ["a BOM", Buffer.from(`\uFEFF${crlf}`)],
    ["UTF-16 from Notepad", Buffer.from(`\uFEFF${crlf}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${crlf}`, "utf16le").swap16()],
    ["UTF-16 without a mark", Buffer.from(text, "utf16le")],
    ["document markers", `---\n${text}---\n`],
    ["JSON with comments", `// top\n${JSON.stringify(expected, undefined, 2).replace("\n", "\n  // why\n")}`],
    ["JSON with tabs", JSON.stringify(expected, undefined, "\t")],
  ])("%s", (_name, source) => expect(clean(source)).toEqual(expected));
});

describe.skipIf(!hasShared)("other people's playbooks", () => {
  const read = (name) => readFileSync(`${shared}corpus/catalyst/${name}.yaml`);
  const options = { actions: { ...actions, "custom-action": { primaryProperty: "text" } } };

  test("the loader's edge cases", () => {
    const reusable = { text: "reusable", prop: "value" };
    expect(clean(read("loader/edge-cases"), options).steps.map(({ config }) => config)).toEqual([
      {},
      { text: "primitive value", additionalProp: "merged" },
      { objectProp: "from object", conflictProp: "additional wins", extraProp: "additional" },
      reusable,
      reusable,
      { text: "test" },
    ]);
  });

  test("an action with neither a schema nor a primary property gets a scalar whole, or as value", () => {
    const { steps } = clean(read("loader/edge-cases"), { actions: { "custom-action": {} } });
    expect([steps[5].config, steps[3].config]).toEqual(["test", { value: "reusable", prop: "value" }]);
  });

  test("the complete and the minimal one load, and the one without steps is refused", () => {
    expect(clean(read("loader/valid-minimal"), options).steps).toHaveLength(1);
    expect(clean(read("loader/valid-complete"), options)).toMatchObject({
      reviewers: { required: ["Architect", "Tech Lead"] },
      triggers: [{ event: "issues", args: { label: "bug" } }, { event: "pull_request" }],
      inputs: [{ validation: [{ type: "Regex" }, { type: "StringLength" }] }, { default: 3 }, { type: "boolean" }],
      steps: [{ name: "fetch-issue", timeout: 30 }, { config: { labels: ["automated"] } }],
    });
    expect(load(read("loader/invalid-schema")).diagnostics).toMatchObject([{ code: "EmptySteps", line: 4 }]);
  });

  test("the examples of the older form load as written", () => {
    const page = readFileSync(`${shared}seeds/001_5834beab99e7059a.txt`, "utf8");
    const [rollout, decomposed] = Array.from(page.matchAll(/```yaml\r?\n(.*?)```/gs), ([, text]) => clean(text));
    expect(rollout.steps).toMatchObject([
      { name: "full-rollout", action: "markdown", config: { path: "./start-rollout.md" } },
    ]);
    expect(rollout.inputs[1]).toMatchObject({ type: "string", allowed: ["manual", "autonomous"] });
    expect(rollout.gates.map(({ action }) => action)).toEqual(Array(3).fill("file-exists"));
    expect(decomposed.steps.map(({ action, config, gates }) => [action, config.name, gates?.[0].action])).toEqual([
      ["playbook", "research-feature", "checkpoint"],
      ["playbook", "create-spec", "checkpoint"],
      ["playbook", "create-plan", "checkpoint"],
      ["playbook", "implement-feature", undefined],
    ]);
  });
});
