import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode, replaceOnce } from "../../src/files/encoding.js";

const bytes = fc.uint8Array().map((some) => Buffer.from(some));
const marked = fc
  .tuple(fc.constantFrom("", "efbbbf", "fffe", "feff"), bytes)
  .map(([mark, rest]) => Buffer.concat([Buffer.from(mark, "hex"), rest]));

test("any bytes come back from their text", () => {
  const property = fc.property(marked, (file) => {
    const { text, encoding } = decode(file);
    expect(encode(text, encoding, "file")).toEqual(file);
  });
  fc.assert(property, { seed: 21, numRuns: 500 });
});

test("an edit keeps every byte around it", () => {
  const property = fc.property(bytes, bytes, (before, after) => {
    const around = (text: string) => Buffer.concat([Buffer.from("#"), before, Buffer.from(text), after]);
    expect(replaceOnce(around("old words"), "old words", "$& new", "file")).toEqual(around("$& new"));
  });
  fc.assert(property, { seed: 21, numRuns: 300 });
});

test.each([
  ["utf8", "\uFEFF"],
  ["latin1", ""],
  ["utf16le", "\uFEFF"],
] as const)("an edit of several lines fits a %s file with CRLF", (encoding, mark) => {
  const edited = replaceOnce(Buffer.from(`${mark}café\r\none\r\ntwo\r\n`, encoding), "one\ntwo", "thé\nthree", "file");
  expect(edited).toEqual(Buffer.from(`${mark}café\r\nthé\r\nthree\r\n`, encoding));
});

test("a character that the file's encoding lacks is refused", () => {
  expect(() => replaceOnce(Buffer.from("café 5", "latin1"), "5", "5 €", "menu.txt")).toThrow(/menu.txt.*"€"/);
});
