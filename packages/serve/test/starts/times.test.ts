import { timetableOf } from "@catalyst/triggers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lastTimeWithin, timesWithin } from "../../src/starts/times.js";

test("the last missed time is the last of all of them, also around a change of the clocks", () => {
  const patterns = fc.constantFrom("30 2 * * *", "*/30 1-3 * * *", "0 0 * * 1", "15 30 1 * * *");
  const zones = fc.constantFrom("America/New_York", "Europe/Berlin", "Australia/Lord_Howe");
  const days = fc.constantFrom("2027-03-13", "2027-03-27", "2027-10-02", "2027-10-30", "2027-11-06");
  const within = fc.integer({ min: 0, max: 2 * 86_400_000 });
  fc.assert(
    fc.property(patterns, zones, days, within, within, (cron, timezone, day, start, length) => {
      const [timetable, after] = [timetableOf({ cron, timezone }), Date.parse(day) + start];
      expect(lastTimeWithin(timetable, after, after + length)).toBe(
        timesWithin(timetable, after, after + length).at(-1),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a year of seconds is not counted out", () => {
  let calls = 0;
  const everySecond = (after) => ++calls && Math.floor(after / 1000) * 1000 + 1000;
  expect([lastTimeWithin(everySecond, 0, 31_536_000_500), calls]).toEqual([31_536_000_000, 2]);
});
