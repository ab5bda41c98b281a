import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import type { ParseResult } from "papaparse";
import { decode, encodingHints } from "./encoding.js";
import { Target } from "./target.js";

export interface CsvReadConfig {
  /** CSV file to read, relative to the working directory. Its first row names the columns. */
  path: string;
  /** What parts the cells. By default a comma, a semicolon, a tab or a bar, whichever the first row has. */
  separator?: string;
  /** Such as latin1. By default UTF-8, or UTF-16 where the file begins with its byte order mark. */
  encoding?: string;
}

const SEPARATORS = [",", ";", "\t", "|"];

/** Gives the rows of a CSV file, each as a map from a column's name to its text. */
export class CsvReadAction implements PlaybookAction<CsvReadConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;
  static readonly yields = true;
  static readonly check = encodingHints;

  async execute(
    { path, separator, encoding }: CsvReadConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Record<string, string>[]>> {
    const target = new Target(path, context);
    const refuse = (reason: string, guidance: string): Error =>
      target.fault("parse", ["CsvParseError", reason, guidance]);
    const whole = decode(await target.read(), encoding, target).replace(/\r\n?/g, "\n");
    // Excel may name the separator in a line of its own.
    const [line = "", named] = /^\s*sep=(.)\n/i.exec(whole) ?? [];
    const text = whole.slice(line.length);
    const { parse } = (await import("papaparse")).default;
    const read = (delimiter: string, preview = 0): ParseResult<string[]> =>
      parse<string[]>(text.replace(/^\s*\n/, ""), { delimiter, newline: "\n", skipEmptyLines: "greedy", preview });

    const found = SEPARATORS.filter((one) => (read(one, 1).data[0]?.length ?? 0) > 1);
    const delimiter = separator ?? named ?? (found.length > 1 ? undefined : (found[0] ?? ","));
    if (delimiter === undefined) {
      throw refuse(
        `its first row has ${found.map((one) => JSON.stringify(one)).join(" and ")}`,
        "Say which parts the cells, with `separator`.",
      );
    }
    // A file that was typed by hand may have a space after each separator.
    const [, ...laterNames] = read(delimiter, 1).data[0] ?? [];
    const isSpaced = laterNames.length > 0 && laterNames.every((name) => /^ \S/.test(name));
    const { data, errors } = read(isSpaced ? `${delimiter} ` : delimiter);
    const [error] = errors;
    if (error)
      throw refuse(
        `row ${(error.row ?? 0) + 1} has a quote that is not closed, or text after one`,
        'Double each " within a quoted cell.',
      );

    const [header = [], ...rows] = data;
    const names = header.map((name) => name.trim());
    // A spreadsheet saves the empty columns that were once in use.
    while (names.at(-1) === "") names.pop();
    const repeated = names.find((name, at) => names.indexOf(name) !== at);
    if (repeated !== undefined)
      throw refuse(`two columns are named "${repeated}"`, "Give each column a name of its own.");
    const value = rows.map((cells, at) => {
      if (cells.length < names.length || cells.slice(names.length).some((cell) => cell.trim() !== "")) {
        throw refuse(
          `row ${at + 2} has ${cells.length} cells, and the first has ${names.length}`,
          names.length === 1
            ? "The first row must name the columns. Remove any title above it."
            : "Put quotes around a cell that holds the separator.",
        );
      }
      return Object.fromEntries(names.map((name, column) => [name, cells[column] as string]));
    });
    return { value };
  }
}
