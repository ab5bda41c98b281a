import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { messageOf, parseJson } from "@catalyst/definition/kit";
import { decode } from "./encoding.js";
import { Target } from "./target.js";

export interface JsonReadConfig {
  /** JSON file to read, relative to the working directory. */
  path: string;
}

/** Gives the data in a JSON file. */
export class JsonReadAction implements PlaybookAction<JsonReadConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;

  async execute({ path }: JsonReadConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const target = new Target(path, context);
    const text = decode(await target.read(), undefined, target);
    try {
      return { value: parseJson(text) };
    } catch (error) {
      const guidance = "Correct the file. JSON has no comments, trailing commas or single quotes.";
      throw target.fault("parse", ["JsonParseError", withLine(messageOf(error), text), guidance], error);
    }
  }
}

/** Node 20 gives only an offset. */
function withLine(message: string, text: string): string {
  return message.replace(/at position (\d+).*$/, (_all, offset: string) => {
    const lines = text.slice(0, Number(offset)).split("\n");
    return `at line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
  });
}
