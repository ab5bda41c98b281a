import { expect, test } from "vitest";
import { commandsFor, dueTime, needsPerson, splitHotKey } from "../src/kit.js";

test.each([
  [{ kind: "approval" }, true, ["approve r 'a b'", "reject r 'a b' --comment TEXT"]],
  [{ kind: "inquiry", choices: ["x", "y"] }, true, ["approve r 'a b' --choice x", "approve r 'a b' --choice y"]],
  [{ kind: "question" }, true, ["approve r 'a b' --comment ANSWER"]],
  [{ kind: "outcome-unknown" }, true, ["resume r --retry 'a b'", "resume r --skip 'a b'"]],
  [{ kind: "budget", poll: true }, true, ["resume r --budget usd=AMOUNT,tokens=COUNT"]],
  [{ kind: "suspended", poll: true }, true, ["resume r"]],
  [{ kind: "pull-request", poll: true }, false, ["resume r"]],
  [{ kind: "timer" }, false, ["resume r"]],
  [{ kind: "task" }, false, ["approve r 'a b' --comment NOTE", "reject r 'a b' --comment WHY"]],
])("who ends a wait of %j, and how", (wait, person, commands) => {
  expect(needsPerson(wait)).toBe(person);
  expect(commandsFor({ step: "a b", message: "", ...wait }, "r")).toEqual(commands.map((text) => `catalyst ${text}`));
});

test.each([
  ["&Retry", "|R|etry"],
  ["E&xit", "E|x|it"],
  ["Save &As", "Save |A|s"],
  ["R&D", "R&D||"],
  ["AT&T &only", "AT&T |o|nly"],
  ["Fish & chips", "Fish & chips||"],
])("the hot key of %s", (label, parts) => expect(splitHotKey(label).join("|")).toBe(parts));

const at = (time: number) => ({ kind: "timer", until: new Date(time).toISOString() });

test.each([
  ["the sooner of two timers", "paused", [at(900), at(700)], 700],
  ["the next look at a wait that polls", "paused", [at(900), { kind: "pull-request", poll: true }], 500],
  ["never for a question", "paused", [{ kind: "approval" }], undefined],
  ["never for a spent budget", "paused", [{ kind: "budget", poll: true }], undefined],
  ["never beside a suspended step", "paused", [at(700), { kind: "suspended" }], undefined],
  ["never once it has failed", "failed", [at(700)], undefined],
  ["never without a wait", "paused", undefined, undefined],
])("a run is due: %s", (_when, status, waiting, due) => expect(dueTime({ status, waiting }, 500)).toBe(due));

test("a wait that polls is due at once, unless the next look is given", () =>
  expect(dueTime({ status: "paused", waiting: [{ kind: "pull-request", poll: true }] })).toBe(0));
