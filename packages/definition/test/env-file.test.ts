import { parseEnvFile, textFromBytes } from "@catalyst/definition/kit";
import { expect, test } from "vitest";

const CLEAN = String.raw`# A comment
PLAIN=docs/setup#linux
export SPACED = two words # a comment
EMPTY=
DOUBLE="a \"b\" #c\n\$d \w" # a comment
SINGLE='$HOME \n "é"'
LINES="one
two"
PLAIN_TOO=it's=fine
`;
const VARIABLES = {
  PLAIN: "docs/setup#linux",
  SPACED: "two words",
  EMPTY: "",
  DOUBLE: 'a "b" #c\n$d \\w',
  SINGLE: '$HOME \\n "é"',
  LINES: "one\ntwo",
  PLAIN_TOO: "it's=fine",
};

test.each([
  ["clean", Buffer.from(CLEAN)],
  ["with a byte order mark", Buffer.from(`\uFEFF${CLEAN}`)],
  ["with CRLF", Buffer.from(CLEAN.replaceAll("\n", "\r\n"))],
  ["with CR", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["in UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["without a last line end", Buffer.from(CLEAN.trimEnd())],
  ["with blank lines and spaces", Buffer.from(`\n  \n${CLEAN.replace("EMPTY=", "\n\t EMPTY=  ")}\n\n`)],
])("a .env file %s", (_how, bytes) => {
  expect(parseEnvFile(textFromBytes(bytes), ".env")).toEqual(VARIABLES);
});

test.each([
  ["A=1\n\njust words", "Line 3 of .env is not NAME=value."],
  ["A: 1", "Line 1 of .env is not NAME=value."],
  ['A=1\nB="open\nC=2', "Line 2 of .env has a quote that is not closed, or text after it."],
  ["A='one' two", "Line 1 of .env has a quote that is not closed, or text after it."],
])("%j is refused, and its values are not shown", (text, message) => {
  expect(() => parseEnvFile(text, ".env")).toThrow(message);
});
