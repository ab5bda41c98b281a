import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "./step.js";

/** Each gives the value between angle brackets. */
const PLACES = [
  "'<' + {{v}} + '>'",
  "'<{{v}}>'",
  '"\\x3c{{v}}\\u003e"',
  "`<{{v}}>`",
  "`<${ {{v}} }>`",
  "`${'<{{v}}'}>`",
  "String.raw`<{{v}}>`",
  "Object.keys({ '<{{v}}>': 1 })[0]",
  "({ {{v}}: '<{{v}}>' }).{{v}}",
  "({ k{{v}}: '<{{v}}>' })?.k{{v}}",
  "/^<{{v}}>$/u.exec('<{{v}}>')[0]",
  "/* {{v}} */ '<{{v}}>' // {{v}}\n",
];
const NASTY = [
  "'",
  '"',
  "`",
  "${process.exit(9)}",
  "');process.exit(9);('",
  "\\",
  "\n",
  "\u2028",
  "*/",
  "/",
  ".*",
  "(",
  "$&",
  "\0",
  "😀",
  "__proto__",
  "{{v}}",
];

test("any text arrives unchanged in every place, and nothing runs", async () => {
  const text = fc
    .array(fc.oneof(fc.constantFrom(...NASTY), fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 6 })
    .map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(fc.array(text, { minLength: 10, maxLength: 10 }), async (v) => {
    const items = v.flatMap((_text, index) => PLACES.map((place) => place.replaceAll("{{v}}", `{{v.${index}}}`)));
    const { value, error } = await run(`return [${items.join(", ")}]`, { v });
    expect(error).toBeUndefined();
    expect(value).toEqual(v.flatMap((each) => PLACES.map(() => `<${each}>`)));
  });
  await fc.assert(property, { seed: 3, numRuns: 12, examples: [[NASTY], [[""]]] });
});

test("a bare placeholder keeps its type, and is JSON inside a string", async () => {
  const script =
    "const n = {{n}}\n'{{n}}'.length\nreturn [n + 1, {{list}}.length, {{map}}.k, '{{list}}', `$${{ n }}`, `\\${{ n }}`]";
  expect((await run(script, { n: 2, list: [1, "a"], map: { k: null } })).value).toEqual([
    3,
    2,
    null,
    '[1,"a"]',
    "$2",
    "\\2",
  ]);
});

test("raw() splices code", async () => {
  expect((await run("return ${{ raw(sum) }} + {{n}}", { sum: "1 + 2", n: 3 })).value).toBe(6);
});
