import type { ActionContext, PlaybookAction, PlaybookActionResult, Shape } from "@catalyst/definition";
import { decode, encodingHints } from "./encoding.js";
import { Target } from "./target.js";

export interface FileReadConfig {
  /** File to read, relative to the working directory. */
  path: string;
  /** Such as latin1 or base64. By default UTF-8, or UTF-16 where the file begins with its byte order mark. */
  encoding?: string;
}

/** Gives a file's text. */
export class FileReadAction implements PlaybookAction<FileReadConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;
  static readonly check = encodingHints;

  static shapeOf({ encoding = "" }: FileReadConfig, text: Shape): Shape {
    return /hex|base64|\{\{/i.test(encoding)
      ? text
      : { ...text, endsInLineBreak: "Take it off with .trim(), in an expression." };
  }

  async execute({ path, encoding }: FileReadConfig, context: ActionContext): Promise<PlaybookActionResult<string>> {
    const target = new Target(path, context);
    return { value: decode(await target.read(), encoding, target) };
  }
}
