import { expect, test } from "vitest";
import { markScript } from "../src/kit.js";

test("text that looks like a marker is no slot", () => {
  const script = markScript({ parts: [{ text: "echo __catalyst_0_ " }, { value: 1, source: "{{n}}" }] });
  expect(script.slotsIn(script.text).map(({ source }) => source)).toEqual(["{{n}}"]);
  expect(script.slotsIn(`${script.prefix}7_`)).toEqual([]);
});
