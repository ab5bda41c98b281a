import { CatalystError, type PlaybookActionResult } from "@catalyst/definition";
import { messageOf, parseJson } from "@catalyst/definition/kit";

export type OutputForm = "text" | "lines" | "json";

/** Turns what a command printed into its step's value. `code` is the error's, for output that is not JSON. */
export function valueAs(form: OutputForm, stdout: string, code: string): PlaybookActionResult {
  const text = withoutLastBreaks(stdout);
  if (form === "text") return { value: text };
  if (form === "lines") return { value: text === "" ? [] : text.split(/\r?\n/) };
  try {
    return { value: parseJson(text.trim()) };
  } catch (error) {
    const message = text.trim()
      ? `The command did not print JSON: ${messageOf(error)}`
      : "The command printed nothing.";
    const guidance = "With `output: json`, stdout must be one JSON value. Send all else to stderr.";
    return { value: null, error: new CatalystError(message, code, guidance) };
  }
}

function withoutLastBreaks(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end -= text[end - 2] === "\r" ? 2 : 1;
  return text.slice(0, end);
}
