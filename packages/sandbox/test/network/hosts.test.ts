import { expect, test } from "vitest";
import { allows, parseHost } from "../../src/network/hosts.js";

test.each([
  ["example.com", "example.com", 22, true],
  ["Example.COM.", "example.com", 443, true],
  ["example.com", "api.example.com", 443, false],
  ["*.example.com", "a.b.example.com", 443, true],
  ["*.example.com", "example.com", 443, false],
  ["*.example.com", "notexample.com", 443, false],
  ["example.com:80", "example.com", 443, false],
  ["https://example.com/v1", "example.com", 443, true],
  ["https://example.com/v1", "example.com", 80, false],
  ["localhost:8080", "127.0.0.1", 8080, true],
  ["[::1]:8080", "localhost", 8081, false],
  ["127.0.0.1", "127.0.0.2", 80, false],
  ["*", "example.com", 443, true],
  ["*", "localhost", 80, false],
  ["*", "::ffff:7f00:1", 80, false],
  ["*", "169.254.1.1", 80, false],
])("%s allows %s on port %i: %s", (entry, host, port, expected) => {
  expect(allows([parseHost(entry)], host, port)).toBe(expected);
});

test.each(["a b", "example.com/path", "user@example.com", "a.*.com", "example.com:http"])("%s is no host", (entry) => {
  expect(() => parseHost(entry)).toThrow("is not a host");
});

test("a wildcard allows exactly the names below it, whatever they look like", () => {
  let seed = 20;
  const pick = (list: string[]) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const labels = ["a", "example", "com", "xexample", "example-com"];
  for (let round = 0; round < 2000; round++) {
    const parts = Array.from({ length: Number(pick(["1", "2", "3", "4"])) }, () => pick(labels));
    const isBelow = parts.length > 2 && parts.at(-2) === "example" && parts.at(-1) === "com";
    expect(allows([parseHost("*.example.com")], parts.join("."), 443), parts.join(".")).toBe(isBelow);
  }
});
