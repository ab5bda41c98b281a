import { ACTION_REGISTRY as script } from "@catalyst/actions-script";
import { unusableValue } from "@catalyst/definition";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const USES = ['work: "is {{read.body}}"', 'work: "${{ read.body.$unusable.code }}"', "script: return get('read').body"];
const cases = USES.flatMap((use) => [
  [use, "at once", ""],
  [use, "after a resume", "checkpoint: x,"],
]);

async function ending(use, pause, action) {
  const bench = workbench(`steps: [{name: read, read: ~}, ${pause} {${use}}]`, { actions: [script] });
  const first = await bench.add("read", action).run();
  const { status, error } = pause ? await bench.approve() : first;
  return error?.code ?? status;
}
const giving = (body) => ({ execute: async () => ({ value: { body } }) });
const lookalike = { $unusable: { code: "Pick", message: "m", guidance: "g" } };

test.each(cases)("data that only looks unusable is plain data: %s, %s", async (use, _when, pause) => {
  expect(await ending(use, pause, giving(lookalike))).toBe("completed");
  expect(await ending(use, pause, giving({ $unusable: { code: "Pick" } }))).toBe("completed");
});

test.each(cases)("an unusable value fails where it is used: %s, %s", async (use, _when, pause) => {
  expect(await ending(use, pause, giving(unusableValue("NotText", "m", "g")))).toBe("NotText");
});

test("so does one from a package whose definition made it without the mark", async () => {
  const load = async () =>
    class {
      execute = giving(lookalike).execute;
    };
  expect(await ending(USES[0], "", { load })).toBe("Pick");
});
