import { appendFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "./project.js";

describe("csv-read", () => {
  const CLEAN = 'id,name,note\n007,Zoë,"a, ""b""\nc"\n8,Bo,\n';
  const ROWS = [
    { id: "007", name: "Zoë", note: 'a, "b"\nc' },
    { id: "8", name: "Bo", note: "" },
  ];
  const parted = (separator) => CLEAN.replace(/,(?! )/g, separator);

  test.each([
    ["clean", CLEAN],
    ["with a byte order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["with CR", CLEAN.replaceAll("\n", "\r")],
    ["with semicolons", parted(";")],
    ["with a space after each comma", parted(", ")],
    ["with a line that names the separator", `sep=;\n${parted(";")}`],
    ["with tabs, in UTF-16", Buffer.from(`\uFEFF${parted("\t")}`, "utf16le")],
    ["with blank and empty rows", `\n \n${CLEAN.replace("8,", "\n,,\n8,")}\n\n`],
    ["with empty last columns", CLEAN.replace("note\n", "note,,\n").replace('c"', 'c",,').replace("Bo,", "Bo,,,")],
    ["with spaces around names, and no last line end", CLEAN.replace("id,name", " id , name").trimEnd()],
  ])("a file %s", async (_how, content) => {
    expect(await project({ "a.csv": content }).run("csv-read", { path: "a.csv" })).toEqual(ROWS);
  });

  test.each([
    ["a,b;c\n1,2;3", 'its first row has "," and ";"'],
    ["a,b\n1,2\n1,2,3", "row 3 has 3 cells"],
    ["a,b\n1", "row 2 has 1 cells"],
    ['a,b\n1,"open\n', "row 2 has a quote that is not closed"],
    ["a,a\n1,2", 'two columns are named "a"'],
    [Buffer.from("a\nZoë", "latin1"), "UTF-8"],
  ])("%j is refused", async (content, message) => {
    await expect(project({ "a.csv": content }).run("csv-read", { path: "a.csv" })).rejects.toThrow(message);
  });
});

describe("csv-write", () => {
  test("leaves nothing that a spreadsheet would run, and numbers as they are", async () => {
    const { run, read } = project();
    const cells = ["=1+1", "+cmd", "-x", "@SUM(A1)", "\t=1", " =1", "=a\nb", "x;=1", -5, "-5.5", { a: 1 }, null];
    await run("csv-write", { path: "a.csv", rows: cells.map((cell, id) => ({ id, "=head": cell })) });
    expect(read("a.csv").split(/\n(?=\d)/)).toEqual(
      [
        `id,"'=head"`,
        `0,"'=1+1"`,
        `1,"'+cmd"`,
        `2,"'-x"`,
        `3,"'@SUM(A1)"`,
        `4,"'\t=1"`,
        `5,"' =1"`,
        `6,"'=a\nb"`,
      ].concat(['7,"x;=1"', "8,-5", "9,-5.5", '10,"{""a"":1}"', "11,\n"]),
    );
  });

  test("gives what csv-read takes back", async () => {
    const { run } = project();
    const cell = fc.string({ unit: fc.constantFrom(...'a1é",;|\t\n ') }).map((text) => `x${text}`);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.record({ a: cell, b: cell })),
        fc.constantFrom(",", ";", "\t"),
        async (rows, separator) => {
          await run("csv-write", { path: "a.csv", rows, columns: ["a", "b"], separator, bom: true });
          expect(await run("csv-read", { path: "a.csv" })).toEqual(rows);
        },
      ),
      { seed: 3, numRuns: 40 },
    );
  });
});

test("YAML is written so that it reads back the same, and is read as people save it", async () => {
  const { run } = project({
    "b.yaml": "\uFEFFbase: &base {day: 2030-01-31}\r\nown: {<<: *base, n: 1}\r\n",
    "empty.yaml": "# Nothing\n",
  });
  const value = { version: "1.30", yes: "no", lines: "a\nb", list: [1, null, { "a: b": "#x" }] };
  await run("yaml-write", { path: "a.yaml", value });
  expect(await run("yaml-read", { path: "a.yaml" })).toEqual(value);
  expect((await run("yaml-read", { path: "b.yaml" })).own).toEqual({ day: "2030-01-31", n: 1 });
  expect(await run("yaml-read", { path: "empty.yaml" })).toBeNull();
});

test.each([
  ["a: 1\n b: [", "(2:"],
  ["a: 1\n---\nb: 2", "it has 2 documents"],
  [
    Array.from({ length: 12 }, (_, n) => `k${n}: &k${n} [${n ? `*k${n - 1},`.repeat(9) : "x"}]`).join("\n"),
    "aliases repeat",
  ],
])("yaml-read refuses what it cannot give (%#)", async (content, message) => {
  await expect(project({ "a.yaml": content }).run("yaml-read", { path: "a.yaml" })).rejects.toThrow(message);
});

test("file-append adds to a file, and can tell whether an interrupted attempt did", async () => {
  const { run, call, read, root, context } = project();
  const config = { path: "logs/a.log", content: "é\n" };
  expect(await call("file-append", config, "recover")).toBeUndefined();
  await run("file-append", config);
  await run("file-append", config);
  expect([read("logs/a.log"), (await call("file-append", config, "recover")).value.bytesWritten]).toEqual([
    "é\né\n",
    3,
  ]);
  context.progress = { size: 6 };
  expect(await call("file-append", config, "recover")).toBeUndefined();
  appendFileSync(join(root, "logs/a.log"), "other");
  await expect(call("file-append", config, "recover")).rejects.toMatchObject({ code: "FileChanged" });
});
