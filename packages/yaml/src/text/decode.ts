import { DiagnosticsError } from "@catalyst/definition";
import { textFromBytes } from "@catalyst/definition/kit";

/**
 * Text as an editor saved it (UTF-8 or UTF-16, with or without a byte order mark), with `\n` for every line end.
 * Throws a `DiagnosticsError` at bytes that are neither, since a guess at a code page would change a command silently.
 */
export function decodeText(source: string | Uint8Array, options: { file?: string } = {}): string {
  if (typeof source === "string") return tidy(source);
  const encoding = encodingOf(source);
  try {
    return tidy(textFromBytes(source, { encoding }));
  } catch {
    const lines = tidy(textFromBytes(source, { encoding, lossy: true })).split("\n");
    const index = lines.findIndex((line) => line.includes("\uFFFD"));
    const excerpt = lines[index] as string;
    throw new DiagnosticsError([
      {
        ...(options.file === undefined ? {} : { file: options.file }),
        line: index + 1,
        column: excerpt.indexOf("\uFFFD") + 1,
        length: 1,
        excerpt,
        severity: "error",
        code: "InvalidEncoding",
        message: `The file is not valid ${encoding.toUpperCase()} text.`,
        guidance: "Save it as UTF-8.",
      },
    ]);
  }
}

function tidy(text: string): string {
  return text
    .replace(/^\uFEFF+/, "")
    .replace(/\r+\n|\r+/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)));
}

/** YAML also knows UTF-16 without a byte order mark, by the zero beside its first character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
