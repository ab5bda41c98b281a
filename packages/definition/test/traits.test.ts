import { expect, test } from "vitest";
import { traitsOf } from "../src/kit.js";

test("what only a flow can declare is not read from an effect, which may use the same names for itself", () => {
  const statics = { blocks: { steps: { certain: true } }, does: { waits: "time" } };
  expect(traitsOf(statics, "flow")).toMatchObject({ ...statics, properties: { steps: "steps" } });
  expect(traitsOf(statics, "effect")).toMatchObject({ blocks: undefined, does: undefined, properties: undefined });
});
