/** What the step sends first. */
export interface Opening {
  /** The body of the async function to run. */
  code: string;
  /** Each becomes a global named by its marker, with its text in `<marker>text`. */
  values: { marker: string; value?: unknown; text: string }[];
  /** The size limit of a value. */
  valueBytes: number;
}

export interface Failure {
  code: string;
  message: string;
  guidance: string;
}

/** What the runner sends, one to a line. Only `get` has a reply, which is `{value}`. */
export type Request =
  | { type: "get"; name: string }
  | { type: "set"; name: string; value?: unknown }
  | { type: "return"; value?: unknown }
  | ({ type: "fail" } & Failure);

/** The global that holds the runner's arithmetic. */
export const ARITHMETIC = "__catalystArithmetic";
