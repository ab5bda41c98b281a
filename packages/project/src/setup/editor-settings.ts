import { isRecord } from "@catalyst/definition/kit";
import { applyEdits, type JSONPath, modify, type ParseError, parse } from "jsonc-parser";

/** One section of another tool's JSON settings. Comments, layout and a byte order mark are kept. */
export class SettingsSection {
  private constructor(
    private readonly mark: string,
    private body: string,
    private readonly key: string,
    readonly present: Record<string, unknown>,
  ) {}

  /** Undefined if the file, or that section of it, is not a JSON object. */
  static of(text: string, key: string): SettingsSection | undefined {
    const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
    const body = text.slice(mark.length);
    const errors: ParseError[] = [];
    const settings: unknown = parse(body, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    const section = isRecord(settings) ? (settings[key] ?? {}) : undefined;
    return errors.length === 0 && isRecord(section) ? new SettingsSection(mark, body, key, section) : undefined;
  }

  get text(): string {
    return this.mark + this.body;
  }

  /** A path that ends in a number inserts into a list. */
  add(path: JSONPath, value: unknown): void {
    const options = {
      formattingOptions: { insertSpaces: true, tabSize: 2 },
      isArrayInsertion: typeof path.at(-1) === "number",
    };
    this.body = applyEdits(this.body, modify(this.body, [this.key, ...path], value, options));
  }
}
