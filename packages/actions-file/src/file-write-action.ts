import { type ActionContext, type PlaybookAction, type PlaybookActionResult, textOf } from "@catalyst/definition";
import { encode, encodingHints } from "./encoding.js";
import { Target, type Written } from "./target.js";
import { stringifyYaml } from "./yaml.js";

export interface FileWriteConfig {
  /** File to write, relative to the working directory. Its folders are made. */
  path: string;
  /** The text. A list or a map is written as JSON. */
  content: string | number | boolean | unknown[] | Record<string, unknown>;
  /**
   * Such as latin1. With base64 or hex, the content spells out the bytes.
   * @default "utf8"
   */
  encoding?: string;
  /** Text to find in the content, and what to put in its place. What was put in is not searched again. */
  replace?: Record<string, string | number | boolean>;
  /** Data to put at the top of a Markdown file, as YAML. */
  frontMatter?: Record<string, unknown>;
}

/** Writes a whole file, or leaves it as it was. */
export class FileWriteAction implements PlaybookAction<FileWriteConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly idempotent = true;
  static readonly check = encodingHints;

  readonly takesBigIntegers = true;

  async execute(config: FileWriteConfig, context: ActionContext): Promise<PlaybookActionResult<Written>> {
    const { content, encoding = "utf8", replace = {}, frontMatter = {} } = config;
    const target = new Target(config.path, context);
    let text = replaced(textOf(content), replace);
    if (Object.keys(frontMatter).length > 0) {
      if (/\.(md|mdx|markdown)$/i.test(target.absolute)) {
        text = `---\n${await stringifyYaml(frontMatter)}---\n${text}`;
      } else context.logger.warning(`frontMatter was left out, since ${target.shown} is not a Markdown file.`);
    }
    return { value: await target.write(encode(text, encoding, target)) };
  }
}

function replaced(text: string, replacements: Record<string, unknown>): string {
  const longestFirst = Object.keys(replacements)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return text;
  const any = new RegExp(longestFirst.map((find) => find.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return text.replace(any, (found) => textOf(replacements[found]));
}
