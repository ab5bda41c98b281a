import { expect, test } from "vitest";
import { checksumOf } from "../src/checksum.js";

test("a checksum is the same at the start of a process as after much has been summed", () => {
  const samples = ["123456789", "", "é😀", "half \ud83d of a pair", Buffer.from([0, 255]), Buffer.alloc(0)];
  const early = samples.map(checksumOf);
  expect(early[0]).toBe(0xcbf43926);
  checksumOf("x".repeat(1_000_000));
  expect(samples.map(checksumOf)).toEqual(early);
});
