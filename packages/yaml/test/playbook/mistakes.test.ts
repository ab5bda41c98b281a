import { describe, expect, test } from "vitest";
import { load, marked, withSteps } from "../actions.js";

const top = (keys) => `name: p\nsteps: [{bash: a}]\n${keys}`;
const brief = ({ code, line, column }) => `${code} ${line}:${column}`;

test.each([
  ["", "EmptyPlaybook 1:1"],
  ["# only a comment\n", "EmptyPlaybook 1:1"],
  ["- bash: a", "InvalidType 1:1"],
  ["steps: [{bash: a}]", "MissingKey 1:1"],
  ["name: p", "MissingKey 1:1"],
  ["```yaml\nname: p\n```", "InvalidYaml 1:1", /closes it/],
  ["name:\u00a0p\nsteps: [{bash: a}]", "InvalidYaml 1:6", /ordinary space/],
  ["// why\nname: p", "InvalidYaml 1:1", /"#"/],
  ["name: p\nsteps:\n", "EmptySteps 2:1"],
  ["name: p\nsteps:\n  bash: a", "InvalidType 3:3", /"- "/],
  ["name: p\nstpes: [{bash: a}]", "UnknownKey 2:1", /"steps"/],
  ["name: p\nsteps:\n\t- bash: a", "TabIndentation 3:1"],
  [withSteps("- bash: a-b\n  # - no\n-\n- bash: c"), "EmptyStep 5:1"],
  [withSteps("  -\n  - bash: c"), "EmptyStep 3:3"],
  [withSteps("- {}"), "EmptyStep 3:3"],
  [withSteps("- make"), "InvalidType 3:3"],
  [withSteps("- name: a"), "MissingAction 3:3"],
  [withSteps("- bash: a\n  bash: b"), "DuplicateKey 4:3"],
  [withSteps("- bash: a\n  display: b"), "MultipleActions 4:3", /"- " before "display"/],
  [withSteps("- return: 1\n  extra: b"), "UnknownKey 4:3"],
  [withSteps("- if: x\n  then:"), "EmptySteps 4:3"],
  [withSteps("- bash: a\n  idempotent: maybe"), "InvalidType 4:15"],
  [withSteps("- bash: a\n  budget: {ust: 1}"), "UnknownKey 4:12", /"usd"/],
  [withSteps('- bash: "grep \\d"'), "InvalidYaml 3:16", /single quotes/],
  [withSteps("- display: *.md"), "UnknownAlias 3:12", /"\*\.md"/],
  [withSteps("- &s {try: [{var: x, value: *s}]}"), "UnknownAlias 3:29"],
  [withSteps("- {bash: a, <<: 1}"), "InvalidMerge 3:17"],
  [withSteps("- {bash: a, [b]: 1}"), "InvalidKey 3:13"],
  [top("---\nname: q"), "MultipleDocuments 4:1"],
  [top("inputs: [{string: v, requierd: true}]"), "UnknownKey 3:22", /"required"/],
  [top("inputs: [{strnig: v}]"), "UnknownKey 3:11", /"string"/],
  [top("inputs: [{name: v, type: nubmer}]"), "InvalidType 3:26", /"number"/],
  [top("inputs: [{type: string}]"), "MissingKey 3:10"],
  [top("inputs: [{name: v, type: enum}]"), "MissingKey 3:10"],
  [top("inputs: [{string: a, number: b}]"), "ConflictingKeys 3:22"],
  [top("inputs: {v: string}"), "InvalidType 3:9", /- string: version/],
  [top("inputs: [{string: v, validation: [{code: X}]}]"), "MissingKey 3:35"],
  [top("inputs: [{string: v, validation: [{min: few}]}]"), "InvalidType 3:41"],
  [top("catch: [{steps: [{bash: a}]}]"), "MissingKey 3:9"],
  [top("outputs: url"), "InvalidType 3:10"],
  [Buffer.from(top("description: café"), "latin1"), "InvalidEncoding 3:17", /UTF-8/],
])("%j is one mistake: %s", (source, expected, guidance = /./) => {
  const { diagnostics } = load(source, { file: "p.yaml" });
  expect(diagnostics.map(brief)).toEqual([expected]);
  expect(diagnostics[0]).toMatchObject({
    file: "p.yaml",
    severity: "error",
    guidance: expect.stringMatching(guidance),
  });
});

test.each([
  ["- bash: {{tool}} version", "{{tool}} version", '- bash: "{{tool}} version"'],
  ["- bash: {{tool}} # why", "{{tool}}", '- bash: "{{tool}}"'],
  ['- bash: {{tool}} "a b"', '{{tool}} "a b"', `- bash: '{{tool}} "a b"'`],
  ["- display: ${{ a ? b : c }}", "${{ a ? b : c }}", '- display: "${{ a ? b : c }}"'],
  ["- bash: echo note: done", "echo note: done", '- bash: "echo note: done"'],
  ["- bash: [ -f x ] && ls", "[ -f x ] && ls", '- bash: "[ -f x ] && ls"'],
  ["- bash: ! grep x", "! grep x", '- bash: "! grep x"'],
  ["- {bash: echo {{a}} b, cwd: c}", "echo {{a}} b", '- {bash: "echo {{a}} b"'],
])("unquoted %s is shown with its quotes, and still read", (step, text, quoted) => {
  const { diagnostics, playbook } = load(withSteps(`${step}\n- bash: next`));
  expect(diagnostics.map((each) => [each.line, marked(each), each.guidance])).toEqual([
    [3, text, `Put it in quotes: ${quoted}`],
  ]);
  expect(playbook.steps.map(({ config }) => config.code ?? config.message)).toEqual([text, "next"]);
});

test("five different mistakes give five diagnostics, in order", () => {
  const source = `name: p
descripton: x
inputs:
  - string: v
    defualt: 1
steps:
  - bash: {{tool}} version
  -
  - bash: a
    cwd: a
    cwd: b
`;
  expect(load(source).diagnostics.map(brief)).toEqual([
    "UnknownKey 2:1",
    "UnknownKey 5:5",
    "UnquotedPlaceholder 7:11",
    "EmptyStep 8:3",
    "DuplicateKey 11:5",
  ]);
});

test("a mistake that an alias repeats is reported once", () => {
  expect(load(withSteps("- &a {bash: a, secret: 7}\n- *a")).diagnostics).toHaveLength(1);
});

describe("limits", () => {
  const layers = (count, item) =>
    Array.from({ length: count }, (_, n) => `x-${n + 1}: &a${n + 1} ${item(`*a${n}`)}`).join("\n");
  const tenOf = (alias) => `[${Array(10).fill(alias)}]`;
  test.each([
    ["an alias bomb", top(`x-0: &a0 x\n${layers(12, tenOf)}`), "playbookNodes"],
    ["a merge bomb", top(`x-0: &a0 {a: 1}\n${layers(12, (alias) => `{<<: ${tenOf(alias)}}`)}`), "playbookNodes"],
    ["a long text that aliases repeat", top(`x-0: &a0 ${"x".repeat(100_000)}\n${layers(3, tenOf)}`), "playbookBytes"],
    ["brackets 10,000 deep", top(`x-0: ${"[".repeat(10_000)}`), "nesting"],
    ["dashes 10,000 deep", withSteps(`${"- ".repeat(10_000)}x`), "nesting"],
    ["aliases 200 deep", top(`x-0: &a0 x\n${layers(200, (alias) => `[${alias}]`)}`), "nesting"],
    ["11 MB", top(`# ${"é".repeat(5_500_000)}`), "playbookBytes"],
  ])("%s is refused by the limit's name", (_name, source, limit) => {
    expect(load(source).diagnostics).toMatchObject([
      { code: "LimitExceeded", guidance: expect.stringContaining(`limits.${limit}`) },
    ]);
  });

  test("nesting is allowed up to the limit exactly, which can be raised", () => {
    const deep = (depth) => top(`x-0: ${"[".repeat(depth - 1)}1${"]".repeat(depth - 1)}`);
    expect([100, 101].map((depth) => load(deep(depth)).diagnostics.length)).toEqual([0, 1]);
    expect(load(deep(200), { limits: { nesting: 200 } }).diagnostics).toEqual([]);
  });

  test("a limit raised past what the stack holds still gives a diagnostic", () => {
    const limits = { nesting: 1e9, playbookNodes: 1e12 };
    const chain = `x-0: &a0 x\n${layers(5000, (alias) => `[${alias}]`)}`;
    for (const keys of [`x-0: ${"[".repeat(100_000)}`, chain])
      expect(load(top(keys), { limits }).diagnostics).toHaveLength(1);
  });
});
