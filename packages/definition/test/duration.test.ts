import { expect, test } from "vitest";
import { parseDuration } from "../src/kit.js";

test.each([
  [0, 0],
  ["1500", 1500],
  ["250ms", 250],
  [" 90S ", 90_000],
  ["1.5 m", 90_000],
  ["1h30m", 5_400_000],
  ["1w 2d", 777_600_000],
])("%j is %i ms", (duration, milliseconds) => expect(parseDuration(duration)).toBe(milliseconds));

test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, null, "", "s", "-1s", "5 minutes", "1h30", "x1s"])(
  "%j is no duration",
  (value) => {
    expect(parseDuration(value)).toBeUndefined();
  },
);
