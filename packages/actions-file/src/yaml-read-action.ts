import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { decode } from "./encoding.js";
import { Target } from "./target.js";
import { parseYaml } from "./yaml.js";

export interface YamlReadConfig {
  /** YAML file to read, relative to the working directory. */
  path: string;
}

/** Gives the data in a YAML file that has one document. A date stays text. */
export class YamlReadAction implements PlaybookAction<YamlReadConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;
  static readonly yields = true;

  async execute({ path }: YamlReadConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const target = new Target(path, context);
    const text = decode(await target.read(), undefined, target);
    const refuse = (reason: string, guidance: string): Error =>
      target.fault("parse", ["YamlParseError", reason, guidance]);
    let documents: unknown[];
    try {
      documents = await parseYaml(text);
    } catch (error) {
      throw refuse(messageOf(error).split("\n")[0] as string, "Correct the file at that line and column.");
    }
    if (documents.length > 1) throw refuse(`it has ${documents.length} documents`, "Keep one document in a file.");

    // Each alias becomes a copy, so a small file can stand for endless data.
    const { playbookNodes } = context.limits;
    let nodes = 0;
    for (const pending = [documents[0]]; pending.length > 0; ) {
      const node = pending.pop();
      if (++nodes > playbookNodes + text.length)
        throw refuse("its aliases repeat too much", "Raise limits.playbookNodes in .xe/config.yaml.");
      if (typeof node === "object" && node !== null) for (const inner of Object.values(node)) pending.push(inner);
    }
    return { value: documents[0] ?? null };
  }
}
