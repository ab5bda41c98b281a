import fc from "fast-check";
import { expect, test } from "vitest";
import { Roster } from "../../src/control/roster.js";

test("a roster lists what a Set would, whatever comes and goes, also twice", () => {
  const property = fc.property(fc.array(fc.option(fc.nat())), (moves) => {
    const [roster, set, removers] = [new Roster(), new Set(), []];
    for (const move of moves) {
      if (move === null || removers.length === 0) {
        set.add(removers.length);
        removers.push(roster.add(removers.length));
      } else {
        set.delete(move % removers.length);
        removers[move % removers.length]();
      }
      expect(roster.all()).toEqual([...set]);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
