import { isCatalystError, unusableValue } from "@catalyst/definition";
import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, render, scopeOf, templates } from "./scope.js";

const values = {
  n: 2,
  größe: "XL",
  a: { "b-c": ["first"] },
  list: [1, "x"],
  inputs: { "issue-number": 7 },
  $error: { code: "Boom" },
  own: { value: "inner" },
  nothing: null,
  sly: "{{n}} ${{ n }} xe://product",
  build: { exitCode: 0, stdout: unusableValue("OutputNotText", "See build.log.", "") },
};

test.each([
  ["{{a.b-c.0}} {{list[1]}} {{list.length}} {{größe.length}}", "first x 2 2"],
  ["#{{ inputs.issue-number }} {{$error.code}}", "#7 Boom"],
  ["{{n.value}} {{own.value}} {{a.value.b-c.0}}", "2 inner first"],
  ["{{list}} [{{nothing}}]", '[1,"x"] []'],
  ['{"a":{{n}}} {{{n}}}', '{"a":2} {2}'],
  ["\\{{n\\}} $\\{{ github.ref }}", "{{n}} ${{ github.ref }}"],
  ["${{ ({ a: { b: '}}' } }).a.b }}${{{k:{n}}}}${{ (n) > 1 }}${{`${n}}}`}}", '}}{"k":{"n":2}}true2}}'],
  ["{{sly}}", values.sly],
  ["{{build.exitCode}}", "0"],
  ["xe://product {{ xe://product }} {{temp://my file}}", "/xe/product.md /xe/product.md /temp/my file"],
  ["See xe://product. Or (temp://, xe://a/).", "See /xe/product.md. Or (/temp, /xe/a/)."],
  [
    "temp://dir/{{n}} temp://{{n}} temp://.{{n}} xe://product{{n}} temp://a/*.log",
    "/temp/dir/2 /temp/2 /temp/.2 /xe/product2 /temp/a/*.log",
  ],
  ["${DIR:-temp://a} xe:///etc", "${DIR:-/temp/a} /xe/etc"],
])("%s gives %s", (text, expected) => {
  expect(render(text, values)).toBe(expected);
});

test.each([
  "{{.State.Status}} {{json .}} {{}} {{0}} {{ a | upper }} {{",
  "{{range .Items}}{{.Name}}{{else}}none{{end}}",
  "{{#each list}}{{this}}{{/each}}",
  "https://a/b pxe://boot my-temp://x",
])("%s is not ours, and passes through", (text) => {
  expect(templates.scan(text)).toEqual([{ kind: "text", text, offset: 0 }]);
});

test("each use is reported at its name", () => {
  const text =
    "{{ a.b }} {{inputs.env}} ${{ [n].map(x => x + get('opt.k') + inputs.size + typeof maybe + Math.PI + get('xe://p')) }}";
  const uses = templates.scan(text).flatMap((segment) => segment.uses ?? []);
  expect(uses.map(({ offset, length, ...use }) => ({ ...use, at: text.slice(offset, offset + length) }))).toEqual([
    { name: "a", at: "a" },
    { name: "env", at: "env", input: true },
    { name: "n", at: "n" },
    { name: "opt", at: "opt", optional: true },
    { name: "size", at: "size", input: true },
    { name: "maybe", at: "maybe", optional: true },
  ]);
});

test.each([
  ["{{lsit}}", "UnknownVariable", 'Did you mean "list"?'],
  ["{{$error.cdoe}}", "UnknownProperty", 'Did you mean "code"?'],
  ["{{list.5}}", "UnknownProperty", "get('list.5')"],
  ["{{nothing.x}}", "UnknownProperty", "get('nothing.x')"],
  ["{{a.constructor}}", "UnknownProperty", "It has b-c."],
  ["{{inputs.value}}", "UnknownProperty", "It has issue-number."],
  ["{{build.stdout}}", "OutputNotText", ""],
  ["all: {{build}}", "OutputNotText", ""],
  ["${{ build.stdout.length }}", "OutputNotText", ""],
  ["${{ JSON.stringify(build) }}", "OutputNotText", ""],
])("%s is %s", (text, code, guidance) => {
  expect(errorOf(() => render(text, values))).toMatchObject({ code, guidance: expect.stringContaining(guidance) });
});

test.each([
  ["ab ${{ n + }}", 11],
  ["ab ${{ n n }}", 9],
  ["ab ${{ n", 3],
  ["ab ${{ }}", 3],
  ["ab ${{ n.foo() }}", 9],
])("the mistake in %s is at %i", (text, offset) => {
  expect(errorOf(() => templates.scan(text))).toMatchObject({ code: "InvalidExpression", metadata: { offset } });
});

test("any text scans into segments that are where they say, or is refused", () => {
  const pieces = [
    "{{",
    "}}",
    "${{",
    "{",
    "}",
    "\\",
    "$",
    "n",
    "a",
    ".",
    " ",
    "'",
    "`",
    "(",
    "/",
    "\n",
    "xe://",
    "temp://",
    "{{n}}",
    "${{ n }}",
  ];
  const texts = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary", maxLength: 2 })),
    { maxLength: 14 },
  );
  const property = fc.property(
    texts.map((list) => list.join("")),
    (text) => {
      try {
        const segments = templates.scan(text);
        for (const [index, segment] of segments.entries()) {
          const written = text.slice(segment.offset, segments[index + 1]?.offset);
          if (segment.kind === "text") expect(segment.text).toBe(written.replace(/\\(\{\{|\}\})/g, "$1"));
          else expect(segment.source).toBe(written);
        }
        for (const segment of segments) segment.evaluate?.(scopeOf(values));
      } catch (error) {
        if (!isCatalystError(error)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("a megabyte of openings or of placeholders scans", () => {
  expect(templates.scan("{".repeat(1e6))).toHaveLength(1);
  expect(templates.scan("{{xe://".repeat(1e5)).length).toBeGreaterThan(1e5);
  expect(templates.scan("${{ n }} and more text\n".repeat(4e4))).toHaveLength(8e4);
});
