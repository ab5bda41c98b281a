import type {
  ActionRegistry,
  Address,
  InputParameter,
  Limits,
  LoadedPlaybook,
  Pinpoint,
  SourceSpan,
} from "@catalyst/definition";

export interface ParsedData {
  value: unknown;
  locate(address: Address, pinpoint?: Pinpoint): SourceSpan;
}

/** The file formats that a project is lent. Each that meets bad text throws a `DiagnosticsError`, or gives diagnostics. */
export interface Readers {
  /** A file's text, with `\n` for every line end. */
  decodeText(bytes: Uint8Array): string;
  /** YAML or JSON. `scalarsAsText` keeps the scalars of the top-level map as they were typed. */
  parseData(
    source: string | Uint8Array,
    options: { file: string; scalarsAsText?: boolean; bigIntegers?: boolean },
  ): ParsedData;
  parsePlaybook(
    source: string | Uint8Array,
    options: { file: string; actions: ActionRegistry; limits: Limits },
  ): LoadedPlaybook;
  /** What a Markdown playbook says of itself. Its front matter is YAML. */
  outlineMarkdown(text: string): Promise<{ frontMatter?: string; description?: string; inputs: InputParameter[] }>;
}
