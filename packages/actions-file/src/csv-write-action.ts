import { type ActionContext, type PlaybookAction, type PlaybookActionResult, textOf } from "@catalyst/definition";
import { Target, type Written } from "./target.js";

export interface CsvWriteConfig {
  /** File to write, relative to the working directory. Its folders are made. */
  path: string;
  /** One map for each row. A list or a map within a cell is written as JSON. */
  rows: Record<string, unknown>[];
  /** The keys to write, in order. By default all, as they first appear. */
  columns?: string[];
  /**
   * What parts the cells.
   * @default ","
   * @minLength 1
   * @maxLength 1
   */
  separator?: string;
  /** Begins the file with a byte order mark, without which Excel misreads letters such as é. */
  bom?: boolean;
}

/** What a spreadsheet would run as a formula, which a plain number is not. */
const FORMULA = /^(?![-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/i;

/** Writes rows as a whole CSV file. A cell that a spreadsheet would run as a formula gets a `'` in front. */
export class CsvWriteAction implements PlaybookAction<CsvWriteConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly idempotent = true;
  static readonly yields = true;

  readonly takesBigIntegers = true;

  async execute(config: CsvWriteConfig, context: ActionContext): Promise<PlaybookActionResult<Written>> {
    const { rows, columns = [...new Set(rows.flatMap(Object.keys))], separator = ",", bom } = config;
    const { unparse } = (await import("papaparse")).default;
    const cells = rows.map((row) => columns.map((column) => textOf(Object.hasOwn(row, column) ? row[column] : null)));
    // A spreadsheet that expects another separator would begin a new cell at one that is not in quotes.
    const quotes = (cell: string): boolean => /[,;\t]/.test(cell) || (cell === "" && columns.length === 1);
    const table = unparse([columns, ...cells], {
      delimiter: separator,
      newline: "\n",
      escapeFormulae: FORMULA,
      quotes,
    });
    const text = `${bom ? "\uFEFF" : ""}${table}${columns.length > 0 ? "\n" : ""}`;
    return { value: await new Target(config.path, context).write(Buffer.from(text)) };
  }
}
