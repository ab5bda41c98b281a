import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ACTION_REGISTRY as ai } from "@catalyst/actions-ai";
import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { ACTION_REGISTRY as file } from "@catalyst/actions-file";
import { ACTION_REGISTRY as git } from "@catalyst/actions-git";
import { ACTION_REGISTRY as github } from "@catalyst/actions-github";
import { ACTION_REGISTRY as http } from "@catalyst/actions-http";
import { ACTION_REGISTRY as script } from "@catalyst/actions-script";
import { scratchFolder } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const CHILDREN = {
  declares: "outputs: {built: object}\nsteps: [{name: built, bash: make}]",
  returns: "steps: [{if: 'true', then: [return: {url: x}]}, return: 5]",
  itself: "steps: [{name: again, playbook: itself, when: 'false'}, return: '{{again}}']",
};
const bench = (main, options = {}) =>
  workbench({ main, ...CHILDREN }, { actions: [ai, bash, file, git, github, http, script], ...options });
/** Leaves out what this machine lacks, such as a sign-in. */
const hintsOf = async (main, options) => {
  const found = await bench(main, options).engine().validate("main");
  expect(found.filter(({ severity }) => severity === "error")).toEqual([]);
  return found.filter(({ hint }) => hint);
};
const marked = ({ excerpt, column, length }) => excerpt.slice(column - 1, column - 1 + length);
const steps = (...lines) => `steps:\n${lines.map((line) => `  - ${line}`).join("\n")}`;

const V = "{name: v, bash: git describe}";
const REVIEW = `{name: c, claude-prompt: Review, schema: {type: object, additionalProperties: false, properties: {approved: {type: boolean},
      notes: {type: array, items: {type: object, additionalProperties: false, properties: {line: {type: integer}}}}}}}`;

describe("a key that a value cannot have is a hint, at that key", () => {
  test.each([
    [steps(V, "display: '{{v.stdot}}'"), "stdot", '"stdout"'],
    [steps(V, "display: ${{ v?.stdot ?? 1 }}"), "stdot", '"stdout"'],
    [steps(V, "display: ${{ get('v.exitcode') }}"), "exitcode", '"exitCode"'],
    [steps(V, "display: ${{ get('v').stdot }}"), "stdot", '"stdout"'],
    [steps(V, "display: '{{v.stdout.version}}'"), "version", "JSON.parse"],
    [steps("{name: v, bash: ls, output: text}", "display: '{{v.stdout}}'"), "stdout", "v itself"],
    [steps("{name: v, bash: ls, output: lines}", "display: '{{v.lenght}}'"), "lenght", '"length"'],
    [steps(REVIEW, "{work: a, when: c.aproved}"), "aproved", '"approved"'],
    [steps(REVIEW, "display: '{{c.notes.line}}'"), "line", "c.notes[0].line"],
    [steps(REVIEW, "display: ${{ c.notes.filter(n => n.line).map(n => n.lien) }}"), "lien", '"line"'],
    [steps(REVIEW, "display: ${{ c.notes.map(({ lien }) => 1) }}"), "lien", '"line"'],
    [steps(REVIEW, "display: ${{ c.notes.reduce((sum, n) => sum.any + n.lien, 0) }}"), "lien", '"line"'],
    [steps(REVIEW, "{for-each: n, in: '{{c.notes}}', steps: [display: '{{n.lien}}']}"), "lien", '"line"'],
    [steps("{name: r, claude-prompt: Review}", "{work: a, when: r.safe}"), "safe", "JSON.parse"],
    [steps("{for-each: h, in: [{host: a}, {host: b}], steps: [display: '{{h.hots}}']}"), "hots", '"host"'],
    [steps(V, "{var: w, value: {last: '{{v}}'}}", "display: '{{w.last.stdot}}'"), "stdot", '"stdout"'],
    [steps("{name: r, http-get: 'http://127.0.0.1/'}", "display: '{{r.body.next}}'"), "next", '"r.bodyAsJson.next"'],
    [steps("{name: s, git-status: {}}", "display: ${{ s.files.map(f => f.pth) }}"), "pth", '"path"'],
    [steps("{name: p, github-pr-get: 1}", "display: '{{p.head.rfe}}'"), "rfe", '"ref"'],
    [steps("{name: a, checkpoint: Go?}", "display: '{{a.selcted}}'"), "selcted", '"selected"'],
    [
      steps("{name: l, for-each: n, in: [1], steps: [work: a]}", "display: '{{l.results.0.stauts}}'"),
      "stauts",
      '"status"',
    ],
    [steps("{name: w, file-write: a, content: b}", "display: '{{w.pth}}'"), "pth", '"path"'],
    [steps("{name: k, playbook: declares}", "display: '{{k.biult}}'"), "biult", '"built"'],
    [steps("{name: k, playbook: declares}", "display: '{{k.built.stdot}}'"), "stdot", '"stdout"'],
    [steps("{name: k, playbook: returns}", "display: '{{k.ulr}}'"), "ulr", '"url"'],
    [steps("{function: f, steps: [return: {sum: 1}]}", "{name: k, f: {}}", "display: '{{k.smu}}'"), "smu", '"sum"'],
    [steps("display: '{{$run.started}}'"), "started", "startedAt"],
    [steps("{try: [work: a], catch: [steps: [display: '{{$error.mesage}}']]}"), "mesage", '"message"'],
    [`inputs: [number: n]\n${steps("display: '{{inputs.n.count}}'")}`, "count", "inputs.n itself"],
  ])("%s", async (main, text, fix) => {
    const found = await hintsOf(main);
    expect(found.map((one) => [one.code, marked(one)])).toEqual([["UnknownProperty", text]]);
    expect(found[0].guidance).toContain(fix);
  });
});

describe("the line break at the end of a command's output is a hint where it does harm", () => {
  test.each([
    `{work: a, when: "v.stdout == 'main'"}`,
    `{work: a, when: "'main' !== v.stdout"}`,
    `{work: a, when: "['main', 'next'].includes(v.stdout)"}`,
    `{work: a, when: "v.stdout.endsWith('-rc')"}`,
    `{work: a, when: "v.stdout === $run.id"}`,
    "bash: git tag {{v.stdout}}",
    "bash: git tag ${{ 'v' + v.stdout }}",
    "bash: git tag {{v.value.stdout}}",
    "{file-write: 'out/{{v.stdout}}.txt', content: x}",
    "work: v{{v.stdout}}",
    "{var: w, value: '{{v.stdout}}'}\n  - bash: git tag {{w}}",
  ])("%s", async (step) => {
    const found = await hintsOf(steps(V, step));
    expect(found).toMatchObject([{ code: "EndsInLineBreak", guidance: expect.stringContaining("`output: text`") }]);
  });

  test("and so is that of a file", async () => {
    const found = await hintsOf(steps("{name: v, file-read: VERSION}", "bash: git tag v{{v}}"));
    expect(found).toMatchObject([{ code: "EndsInLineBreak", guidance: expect.stringContaining(".trim()") }]);
  });
});

const round = (...inner) =>
  steps(`for-each: n\n    in: [1, 2]\n    steps:\n${inner.map((one) => `      - ${one}`).join("\n")}`);
const IN_IF = "{if: n == 1, then: [{name: fix, work: a}]}";

test.each([
  round(IN_IF, "display: '{{fix}}'"),
  round(IN_IF, "{if: n == 2, then: [display: \"${{ get('fix') }}\"]}"),
  steps("{loop: [{if: 'true', then: [{name: fix, work: a}]}], until: fix, max: 3}"),
])("a step that a round passes by is a hint where it is read outside its `if`: %s", async (main) => {
  expect((await hintsOf(main)).map((one) => [one.code, marked(one)])).toEqual([["ValueOfEarlierRound", "fix"]]);
});

describe("what may be right gets no hint", () => {
  test.each([
    steps(V, "display: '{{v.stdout}} {{v.value.exitCode}} {{v.stdout.length}}'", "bash: echo {{v.stdout}} | wc"),
    steps(
      V,
      "bash: grep x <<< {{v.stdout}}",
      "bash: git tag ${{ v.stdout.trim() }}",
      "{file-write: a, content: '{{v.stdout}}'}",
    ),
    steps(V, `{work: a, when: "v.stdout == '' || v.stdout == 0 || v.stdout.includes('x')"}`),
    steps(V, "{name: w, bash: git describe}", "{work: a, when: v.stdout == w.stdout}"),
    steps("{name: v, bash: printf %s main}", "bash: git tag {{v.stdout}}"),
    steps("{name: v, bash: git describe, output: text}", "bash: git tag {{v}}"),
    steps("{name: v, bash: cat a.json, output: json}", "display: '{{v.any.thing}}'"),
    steps("{name: c, claude-prompt: x, schema: {properties: {a: {type: string}}}}", "display: '{{c.other}}'"),
    steps("{name: c, claude-prompt: x, return: JSON}", "display: '{{c.other}}'"),
    steps(V, "{var: v, value: {other: 1}}", "display: '{{v.other}}'"),
    steps(V, `script: "set('v', {other: 1})"`, "display: '{{v.other}}'"),
    steps(V, "{for-each: v, in: [{other: 1}], steps: [display: '{{v.other}}']}"),
    steps(V, "display: '${{ [{ other: 1 }].map(v => v.other) }}'"),
    steps(V, "{function: f, inputs: [object: v], steps: [display: '{{v.other}}']}"),
    steps("{var: all, value: []}", "{var: all, value: '${{ [...all, {a: 1}] }}'}", "display: '{{all.0.a}}'"),
    steps("{var: last}", "{var: last, value: '{{last}}'}", "display: '{{last.a}}'"),
    steps("{name: k, playbook: returns}", "display: '{{k.url}} {{k.result}}'"),
    steps("{name: k, playbook: itself}", "display: '{{k.any}}'"),
    round("{if: n == 1, then: [{name: fix, work: a}, display: '{{fix}}']}"),
    round("{if: n == 1, then: [{name: fix, work: a}], else: [{name: fix, work: b}]}", "display: '{{fix}}'"),
    round("{name: fix, work: a, when: n == 1}", "display: '{{fix}}'"),
    round(IN_IF, "{display: '{{fix}}', when: n == 1}", "{if: n == 1, then: [display: '{{fix}}']}"),
    round("display: ${{ get('fix') }}", IN_IF),
    round("{if: n == 1, then: [{var: best, value: 1}]}", "display: '{{best}}'"),
    steps("claude-prompt: 'Explain \\{{#each items}} in Handlebars.'"),
  ])("%s", async (main) => {
    expect(await hintsOf(main)).toEqual([]);
  });
});

test("a misspelt name in get() is found", async () => {
  const found = await bench(steps("{name: code-review, work: a}", "display: ${{ get('code-reveiw') }}"))
    .engine()
    .validate("main");
  expect(found).toMatchObject([{ code: "UnknownVariable", guidance: 'Did you mean "code-review"?' }]);
});

test.each(["{{#if urgent}}Hurry{{/if}}", "{% for a in b %}", "{{ range .Items }}x{{end}}"])(
  "another template language's block in a prompt is a hint: %s",
  async (text) => {
    expect(await hintsOf(steps(`claude-prompt: 'Fix it. ${text}'`))).toMatchObject([{ code: "TemplateBlock" }]);
  },
);

test.each(["file-read: a", "csv-read: a", "file-write: a, content: b"])(
  "an unknown encoding is a hint: %s",
  async (step) => {
    expect((await hintsOf(steps(`{${step}, encoding: nope}`))).map(marked)).toEqual(["nope"]);
    expect(await hintsOf(steps(`{${step}, encoding: Latin1}`))).toEqual([]);
  },
);

test("a Markdown playbook's placeholder that nothing fills is a hint, with its line", async () => {
  const root = scratchFolder();
  writeFileSync(
    join(root, "task.md"),
    "\uFEFF# Task\r\n{{goal}} {{inputs.size}}\r\n{{nosuch}} {{gaol}} {{goal.title}} ${{ secrets }}\r\n",
  );
  const found = await hintsOf(
    `inputs: [string: goal]\n${steps(`{markdown: ${join(root, "task.md")}, inputs: {size: 1}}`)}`,
    { root },
  );
  expect(found.map(({ message }) => /\S+ at \S+:\d/.exec(message)[0])).toEqual([
    "{{nosuch}} at task.md:3",
    "{{gaol}} at task.md:3",
    "{{goal.title}} at task.md:3",
  ]);
  expect(found[1].guidance).toBe('Did you mean "goal"?');
});

test("eleven AI steps that lack the same thing give one warning", async () => {
  const main = steps(...Array.from({ length: 11 }, (_, at) => `{ai-prompt: Question ${at}, provider: openai}`));
  const found = await bench(main).engine().validate("main");
  expect(found).toMatchObject([{ severity: "warning", line: 2, message: expect.stringMatching(/openai/i) }]);
});

test("a run that reads a key of text is pointed to the data beside it", async () => {
  const main = steps(
    `{name: res, work: a, value: {body: '{"next": 2}', bodyAsJson: {next: 2}}}`,
    "work: '{{res.body.next}}'",
  );
  expect((await bench(main).run()).error.guidance).toBe('Did you mean "res.bodyAsJson.next"?');
});
