import { expect, test } from "vitest";
import { limitEnd, tellsOfLimit } from "../../src/conversation/limits.js";

const NOW = Date.parse("2026-12-29T20:00Z");

test.each([
  ["You've hit your session limit · resets 2:30pm (Pacific/Auckland)", "2026-12-30T01:30Z"],
  ["You’ve hit your weekly limit · resets Jan 2, 9am (Asia/Kathmandu)", "2027-01-02T03:15Z"],
  ["Claude AI usage limit reached|1798660800", "2026-12-30T20:00Z"],
  ["You've hit your usage limit. Upgrade to Pro or try again at Jan 3rd, 2027 12:04 AM.", "2027-01-03T00:04"],
  ["You've hit your usage limit. Try again in 2 days 3 hours 5 minutes.", "2026-12-31T23:05Z"],
  ["You have exhausted your capacity on this model. Your quota will reset after 1h2m3s.", "2026-12-29T21:02:03Z"],
  ["5-hour usage limit reached. It will reset in 3 hours 20 minutes.", "2026-12-29T23:20Z"],
  ["Quota exhausted: The quota will reset at 01-02 09:25:00 UTC.", "2027-01-02T09:25Z"],
  [
    "You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.",
    "2027-01-01T00:00Z",
  ],
  ["You've hit your usage limit. Try again at Dec 28th, 2026 1:00 AM.", "2026-12-29T20:01Z"],
  ["You have exhausted your daily quota on this model.", undefined],
  ["You've hit your session limit · resets 1am (Nowhere/Special)", undefined],
  ["Free usage exceeded, subscribe to Go", undefined],
])("%j is a usage limit that ends at %s", (text, end) => {
  expect([tellsOfLimit(text), limitEnd(text, NOW)]).toEqual([true, end && Date.parse(end)]);
});

test.each([
  "Rate limit reached for requests",
  "You've hit your rate limit",
  "prompt is too long: the context limit is exceeded",
  "EDQUOT: disk quota exceeded",
])("%j is no usage limit", (text) => expect(tellsOfLimit(text)).toBe(false));
