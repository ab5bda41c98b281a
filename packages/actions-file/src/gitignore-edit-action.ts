import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { decode } from "./encoding.js";
import { editSection, patternOf } from "./gitignore-section.js";
import { Target, type Written } from "./target.js";

export interface GitignoreEditConfig {
  /** The ignore file, relative to the working directory. It is made if there is something to add. */
  path: string;
  /** The comment that heads the section, without its "#". */
  header: string;
  /** Patterns that the section must have. */
  add?: string[];
  /** Patterns that it must not have. A section that loses its last one is removed. */
  remove?: string[];
}

/** Adds and removes patterns in one section of an ignore file, and leaves the rest alone. */
export class GitignoreEditAction implements PlaybookAction<GitignoreEditConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly idempotent = true;

  async execute(
    config: GitignoreEditConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Written & { changed: boolean }>> {
    const target = new Target(config.path, context);
    const edit = {
      header: oneLine(config.header.trim().replace(/^#+\s*/, ""), "header"),
      add: (config.add ?? []).map((pattern) => oneLine(patternOf(pattern), "pattern")),
      remove: (config.remove ?? []).map(patternOf),
    };
    return oneAtATime(async () => {
      const before = (await target.stats()) ? decode(await target.read(), undefined, target) : "";
      const after = editSection(before, edit);
      if (after === before) return { value: { path: target.shown, bytesWritten: 0, changed: false } };
      return { value: { ...(await target.write(Buffer.from(after))), changed: true } };
    });
  }
}

let lastEdit: Promise<unknown> = Promise.resolve();

/** Parallel steps would otherwise each read the file, and the last to write would undo the others. */
function oneAtATime<T>(edit: () => Promise<T>): Promise<T> {
  const turn = lastEdit.then(edit);
  lastEdit = turn.catch(() => undefined);
  return turn;
}

/** Anything else would end the section, or add lines that nobody asked for. */
function oneLine(text: string, what: string): string {
  if (text !== "" && !/[\r\n]|^#/.test(text)) return text;
  const guidance = 'Give one line of text. For a name that begins with "#", write "\\#".';
  throw new CatalystError(`${JSON.stringify(text)} cannot be a ${what}.`, "GitignoreInvalidLine", guidance);
}
