import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { ACTION_REGISTRY as file } from "@catalyst/actions-file";
import { ACTION_REGISTRY as http } from "@catalyst/actions-http";
import { ACTION_REGISTRY as script } from "@catalyst/actions-script";
import { DependencyChecker } from "@catalyst/engine";
import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const CHILD = "inputs: [{string: env, required: true}, {number: count}]\nsteps: [display: x]";
const check = (main, more = {}) =>
  workbench({ main, child: CHILD, ...more }, { actions: [bash, file, http, script] })
    .engine()
    .validate("main");
const marked = ({ excerpt, column, length }) => excerpt.slice(column - 1, column - 1 + length);

describe("one mistake gives one diagnostic, at its place, with a fix", () => {
  test.each([
    ["steps: [bsah: make]", "UnknownAction", "bsah", '"bash"'],
    ["steps: [{bash: make, stirct: true}]", "UnknownProperty", "stirct", '"strict"'],
    ["steps: [{bash: make, errorPolcy: Stop}]", "UnknownProperty", "errorPolcy", '"errorPolicy"'],
    ["steps: [{file-write: a.txt, contnet: x}]", "UnknownProperty", "contnet", '"content"'],
    ["steps: [{checkpoint: x, options: [{key: a, lable: A}]}]", "UnknownProperty", "lable", '"label"'],
    ["steps: [loop: [display: x]]", "MissingProperty", "loop", '"max"'],
    ["steps: [{loop: [display: x], max: many}]", "WrongType", "many", "rounds"],
    ["steps: [{loop: [display: x], max: 0}]", "InvalidValue", "0", "rounds"],
    ["steps: [{file-list: ., relativeTo: absolut}]", "InvalidValue", "absolut", '"absolute"'],
    ["inputs: [string: version]\nsteps:\n  - bash: git tag v{{verison}}", "UnknownVariable", "verison", '"version"'],
    ["inputs: [string: version]\nsteps: [display: '{{inputs.verison}}']", "UnknownVariable", "verison", '"version"'],
    ["steps: [display: '{{late}}', {var: late, value: 1}]", "UnknownVariable", "late", "Move"],
    ["steps: [{loop: [display: '{{late}}', {var: late, value: 1}], max: 2}]", "UnknownVariable", "late", "Move"],
    ["steps: [parallel: [{name: one, work: a}, display: '{{one}}']]", "UnknownVariable", "one", "dependsOn"],
    ["steps: [{for-each: n, in: [1], steps: [work: a]}, display: '{{n}}']", "UnknownVariable", "n", "Move"],
    [
      "steps: [{for-each: n, in: [1], maxParallel: 2, steps: [{name: own, work: a}]}, display: '{{own}}']",
      "UnknownVariable",
      "own",
      "Move",
    ],
    ["steps: [display: '{{$error.code}}']", "UnknownVariable", "$error", "handler"],
    ["steps: [{work: a, when: redy}]", "UnknownVariable", "redy", "inputs"],
    ["locks: ['db-{{env}}']\nsteps: [work: a]", "UnknownVariable", "env", "inputs"],
    ["steps: [{name: a, work: x}, {name: a, work: y}]", "DuplicateStepName", "a", "own"],
    ["steps: [{if: '${{ 1 + * 2 }}', then: [work: a]}]", "InvalidExpression", "*", ""],
    ["inputs: [{string: a, validation: [regex: '(']}]\nsteps: [work: a]", "InvalidRegex", "(", "JavaScript"],
    ["inputs: [{string: a, validation: [script: 'value +* 1']}]\nsteps: [work: a]", "InvalidExpression", "*", ""],
    ["steps: [{work: a, errorPolicy: Contineu}]", "UnknownErrorPolicy", "Contineu", '"Continue"'],
    ["steps: [{work: a, errorPolicy: {default: {action: Retry}}}]", "UnknownErrorPolicy", "Retry", "retryCount"],
    ["steps: [{work: a, errorPolicy: {default: {retryCont: 1}}}]", "UnknownProperty", "retryCont", '"retryCount"'],
    ["steps: [{work: a, errorPolicy: {default: {retryCount: -1}}}]", "InvalidErrorPolicy", "-1", "whole"],
    ["steps: [{work: a, timeout: soon}]", "InvalidDuration", "soon", "90s"],
    ["steps: [{bash: make, timeout: soon}]", "InvalidDuration", "soon", "90s"],
    ["steps: [wait: {until: 2030-02-30}]", "InvalidTime", "2030-02-30", "like"],
    ["steps: [wait: ~]", "InvalidConfig", "wait", "90s"],
    ["steps: [{for-each: n, in: abc, steps: [work: a]}]", "ForEachInvalidArray", "abc", "list"],
    ["steps: [{checkpoint: x, options: [key: ship], default: shp}]", "InvalidConfig", "shp", '"ship"'],
    ["steps: [{name: build, work: a}, {work: b, dependsOn: [biuld]}]", "UnknownStep", "biuld", '"build"'],
    ["steps: [{name: a, work: a, dependsOn: [b]}, {name: b, work: b}]", "DependencyCycle", "[b]", "Remove"],
    ["steps: [parallel: [{var: x, value: 1}, {var: x, value: 2}]]", "ConflictingWrites", "x", "dependsOn"],
    ["steps: [bash: touch ran, playbook: nowhere]", "PlaybookNotFound", "nowhere", ""],
    [
      "steps: [parallel: [try: [{name: x, work: a}], try: [{name: x, work: b}]]]",
      "ConflictingWrites",
      "x",
      "dependsOn",
    ],
    ["steps: [{function: f, inputs: [number: n], steps: [work: a]}, f: {n: one}]", "InvalidInput", "one", "number"],
    ["steps: [{function: f, inputs: [number: n], steps: [work: a]}, f: one]", "InvalidInput", "one", "number"],
    [
      "steps: [{file-write: a.txt, content: x}, http-post: 'https://example.test', playbook: nowhere]",
      "PlaybookNotFound",
      "nowhere",
      "",
    ],
    ["steps: [playbook: main]", "CircularPlaybookReference", "main", "condition"],
    ["steps: [playbook: child]", "MissingInput", "playbook", "value"],
    ["steps: [{playbook: child, inputs: {evn: a}}]", "UnknownInput", "evn", '"env"'],
    ["steps: [{playbook: child, inputs: {env: a, count: lots}}]", "InvalidInput", "lots", "number"],
    ["steps: [{function: f, inputs: [number: n], steps: [work: a]}, f: [one]]", "InvalidInput", "one", "number"],
    ["steps: [{function: f, steps: [work: a]}, f: [1]]", "UnknownInput", "[1]", "map"],
    ["steps: [{function: bash, steps: [work: a]}]", "FunctionShadowsAction", "bash", "another name"],
    [
      "steps: [{function: f, steps: [work: a]}, {function: f, steps: [work: b]}]",
      "DuplicateFunction",
      "f",
      "another name",
    ],
  ])("%j", async (source, code, text, fix) => {
    const diagnostics = await check(source);
    expect(diagnostics).toMatchObject([
      { file: "main", severity: "error", code, guidance: expect.stringContaining(fix) },
    ]);
    expect(marked(diagnostics[0]).replace(/^['"]|['"]$|(?<=\]).*/g, "")).toBe(text);
  });
});

test("a file with five mistakes gives five diagnostics, in order, and a child's come after", async () => {
  const diagnostics = await check(
    `steps:
  - bsah: make
  - bash: echo {{nope}}
  - bash: if true; then echo
  - work: a
    errorPolicy: Maybe
  - playbook: broken
  - wait: soon`,
    { broken: "steps:\n  - display: 'open\n" },
  );
  expect(diagnostics.map(({ file, line, code }) => [file, line, code])).toEqual([
    ["main", 2, "UnknownAction"],
    ["main", 3, "UnknownVariable"],
    ["main", 4, "BashSyntaxError"],
    ["main", 6, "UnknownErrorPolicy"],
    ["main", 8, "InvalidDuration"],
    ["broken", expect.any(Number), expect.stringMatching(/yaml|syntax/i)],
  ]);
});

test.each([
  "steps: [script: \"set('made', 1)\", display: '{{made}}']",
  "inputs: [string: which]\nsteps: [{var: '{{which}}', value: 1}, display: '{{anything}}']",
  "steps: [{if: true, then: [{name: a, work: x}], else: [{name: a, work: y}]}, display: '{{a}}']",
  "steps: [{for-each: n, in: [1, 2], steps: [{display: '{{last}}', when: index > 0}, {var: last, value: '{{n}}'}]}]",
  "steps: [{for-each: n, in: [1, 2], steps: [{if: index > 0, then: [display: '{{last}}']}, {var: last, value: '{{n}}'}]}]",
  "steps: [{function: f, steps: [display: '{{later}}']}, {var: later, value: 1}, f: ~]",
  "steps: [{display: '{{b}}', dependsOn: [b]}, {name: b, work: x, dependsOn: []}]",
  "steps: [{try: [{name: a, work: x}], catch: [{code: X, steps: [display: '{{a}} {{$error}}']}], finally: [display: '{{a}}']}]",
  "steps: [{name: a, work: x, gates: [expression: a == 'x']}]",
  "steps: [bash: \"docker inspect -f '{{.State.Status}}' x\", display: '\\{{literal}}', display: \"${{ get('unset') }}\"]",
  "inputs: [number: n]\nsteps: [{loop: [work: a], max: '{{n}}', timeout: '{{n}}'}, {display: 7}]",
  "steps: [{file-write: made.yaml, content: x}, playbook: made.yaml]",
  "inputs: [boolean: again]\nsteps: [{playbook: main, when: again}]",
])("a valid playbook has no diagnostic: %j", async (source) => {
  expect(await check(source)).toEqual([]);
});

test.each([
  ["steps: [bash: ./generate.sh, playbook: ./made.yaml]", "PlaybookNotFound"],
  ["inputs: [string: command]\nsteps: [bash: '{{command}}']", "ValueAsCommand"],
  ["inputs: [string: a]\nsteps: [bash: 'ls ${{ raw(a) }}']", "RawValue"],
  ["inputs: [{string: flags, default: -l -a}]\nsteps: [bash: 'ls {{flags}}']", "ValueIsOneWord"],
  ["steps: [{var: up, value: ../x}, file-read: 'docs/{{up}}']", "ValueIsConfined"],
  ["steps: [{var: rest, value: 'a?b=1'}, http-get: 'https://example.test/{{rest}}']", "ValueIsConfined"],
  ["inputs: [string: version]\nsteps: [display: \"${{ get('verison') }}\"]", "UnknownVariable"],
  ["inputs: [{number: n, default: 9, validation: [max: 5]}]\nsteps: [work: a]", "InvalidDefault"],
  ["outputs: {url: string}\nsteps: [work: a]", "MissingOutput"],
  ["outputs: {url: strnig}\nsteps: [{var: url, value: a}]", "UnknownOutputType"],
  ["secrets: [NOT_SET]\nsteps: [work: a]", "SecretMissing"],
])("%j only warns, of %s", async (source, code) => {
  expect(await check(source)).toMatchObject([{ severity: "warning", code }]);
});

test("a playbook in memory is checked too, and its mistakes are named by their address", async () => {
  const engine = workbench("").engine();
  const inputs = [
    { name: "a", type: "text" },
    { name: "a", type: "string" },
  ];
  const diagnostics = await engine.validate({ name: "", inputs, steps: [{ action: "display", config: "{{b}}" }, {}] });
  expect(diagnostics.map(({ code }) => code)).toEqual([
    "InvalidPlaybook",
    "InvalidInput",
    "DuplicateInput",
    "UnknownVariable",
    "InvalidStep",
  ]);
  expect(diagnostics[3].message).toContain("steps.0.config.message");
  expect(engine.checkInputs([{ name: "n", type: "number" }], { n: "x" })).toMatchObject([{ code: "InvalidInput" }]);
});

test("DependencyChecker finds programs, their versions and variables", async () => {
  const checker = new DependencyChecker();
  const node = { name: "node", versionCommand: "node --version" };
  expect(await checker.checkCli({ ...node, minVersion: "20.0.0" })).toEqual({
    available: true,
    version: process.versions.node,
    meetsMinVersion: true,
  });
  expect(await checker.checkCli({ ...node, minVersion: "100.1" })).toMatchObject({
    meetsMinVersion: false,
    error: expect.stringContaining("100.1"),
  });
  expect(await checker.checkCli({ name: "node" })).toEqual({ available: true });
  const absent = { name: "no-such-program", versionCommand: "no-such-program -v", installDocs: "the manual" };
  expect(await checker.checkCli(absent)).toMatchObject({
    available: false,
    error: expect.stringContaining("the manual"),
  });
  expect(await checker.checkCli({ ...absent, platforms: ["aix"] })).toEqual({ available: true });
  expect(await checker.checkEnv({ name: "PATH" })).toEqual({ available: true });
  expect(await checker.checkEnv({ name: "NOT_SET", required: false })).toEqual({ available: false });
});
