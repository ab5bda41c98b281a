import { appendFile, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { type ActionContext, type PlaybookAction, type PlaybookActionResult, textOf } from "@catalyst/definition";
import { Target, type Written } from "./target.js";

export interface FileAppendConfig {
  /** File to add to, relative to the working directory. It and its folders are made. */
  path: string;
  /** The text, with any line end that it is to have. A list or a map is written as JSON. */
  content: string | number | boolean | unknown[] | Record<string, unknown>;
}

/** Adds text to the end of a file, in UTF-8. Its value is `{path, bytesWritten}`. */
export class FileAppendAction implements PlaybookAction<FileAppendConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly yields = true;

  async execute({ path, content }: FileAppendConfig, context: ActionContext): Promise<PlaybookActionResult<Written>> {
    const target = new Target(path, context);
    const bytes = Buffer.from(textOf(content));
    await target.refuseFolder("append to");
    const size = (await target.stats())?.size ?? 0;
    if (size >= 2 && /^(fffe|feff)$/.test((await bytesAt(target, 0, 2)).toString("hex"))) {
      throw target.fault("append to", ["FileInvalidEncoding", "it is in UTF-16", "Save it as UTF-8."]);
    }
    await context.recordProgress({ size });
    await target.attempt("append to", async () => {
      await mkdir(dirname(target.absolute), { recursive: true });
      await appendFile(target.absolute, bytes, { flush: true });
    });
    return { value: { path: target.shown, bytesWritten: bytes.length } };
  }

  async recover(
    { path, content }: FileAppendConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult | undefined> {
    const before = (context.progress as { size: number } | undefined)?.size;
    const target = new Target(path, context);
    const size = (await target.stats())?.size ?? 0;
    if (before === undefined || size === before) return undefined;
    const bytes = Buffer.from(textOf(content));
    if (size === before + bytes.length && bytes.equals(await bytesAt(target, before, bytes.length))) {
      return { value: { path: target.shown, bytesWritten: bytes.length } };
    }
    throw target.fault("look at", [
      "FileChanged",
      "something else has changed it too",
      "See whether the text is there.",
    ]);
  }
}

function bytesAt(target: Target, position: number, length: number): Promise<Buffer> {
  return target.attempt("read", async () => {
    const file = await open(target.absolute);
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, position).finally(() => file.close());
    return buffer;
  });
}
