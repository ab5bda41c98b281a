import { expect, test } from "vitest";
import { decodeText, parseData } from "../src/internal.js";

const inputs = "version: 1.30\ndry: False\nnone: ~\nports: [80]";

test("data keeps its types", () => {
  expect(parseData(inputs).value).toEqual({ version: 1.3, dry: false, none: null, ports: [80] });
  expect(parseData("# nothing").value).toBeNull();
});

test("inputs keep the text that was typed, except inside lists and maps", () => {
  expect(parseData(inputs, { scalarsAsText: true }).value).toEqual({
    version: "1.30",
    dry: "False",
    none: null,
    ports: [80],
  });
});

test("a key named __proto__ is only a key", () => {
  const { value } = parseData('{"__proto__": {"admin": true}}');
  expect([Object.keys(value), value.admin]).toEqual([["__proto__"], undefined]);
});

test.each([
  ["a: 1\na: 2\nb: *c", /^in\.yaml:2:1: .* \(and 1 more\)$/],
  ['{"a": [1}', /^in\.yaml:1:9: /],
])("the mistakes in %j are thrown together", (text, message) => {
  expect(() => parseData(text, { file: "in.yaml" })).toThrow(message);
});

test("text is decoded, or refused where it is not text", () => {
  expect(decodeText(Buffer.from("\uFEFFA=é\r\n", "utf16le"))).toBe("A=é\n");
  expect(() => decodeText(Uint8Array.of(65, 10, 0xe9), { file: ".env" })).toThrow(
    ".env:2:1: The file is not valid UTF-8",
  );
});
