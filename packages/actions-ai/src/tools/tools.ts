import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { runInNewContext } from "node:vm";
import type { ActionContext } from "@catalyst/definition";
import { glob } from "tinyglobby";
import { z } from "zod";
import type { Question } from "../conversation/agent.js";
import { decode, replaceOnce } from "../files/encoding.js";
import type { Fence } from "../files/fence.js";
import { linesOf } from "../files/text.js";

/** A tool of our own. It has the name and the inputs of Claude Code's. */
export interface Tool {
  description: string;
  inputSchema: z.ZodType;
  execute(input: unknown): Promise<string>;
}

interface Surroundings {
  context: ActionContext;
  fence: Fence;
  ask(questions: Question[]): void | Promise<void>;
}

const LONGEST_RESULT = 100_000;
/** Milliseconds for one file. A model's regular expression could otherwise hold the whole process. */
const LONGEST_SEARCH = 2000;

/** The named tools, for a model or an agent that does not bring its own. */
export function ownTools(names: string[], { context, fence, ask }: Surroundings): Record<string, Tool> {
  const { cwd } = context;
  const find = async (pattern: string): Promise<string[]> =>
    (await glob(pattern, { cwd, dot: true, ignore: ["**/node_modules/**", "**/.git/**"] }))
      .filter((file) => !fence.refusal(file, "read"))
      .sort();
  const define = <T>(description: string, inputSchema: z.ZodType<T>, work: (input: T) => Promise<string>): Tool => ({
    description,
    inputSchema,
    execute: async (input) => {
      const text = context.secrets.mask(await work(input as T));
      return text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT)}\n(The rest is left out.)` : text;
    },
  });
  const text = z.string();
  const count = z.number().int().min(1).optional();
  const options = z.array(z.object({ label: text, description: text.optional() })).optional();

  const all: Record<string, Tool> = {
    Read: define(
      "Gives a text file's content, or `limit` lines of it from the line `offset` on.",
      z.object({ file_path: text, offset: count, limit: count }),
      async ({ file_path, offset, limit }) => {
        const content = decode(await readFile(fence.allowed(file_path, "read"))).text;
        if (content.includes("\0")) throw new Error(`${file_path} is not text.`);
        return linesOf(content.replace(/^\uFEFF/, ""), offset, limit);
      },
    ),
    Write: define("Writes a whole file.", z.object({ file_path: text, content: text }), async (input) => {
      await context.writeFile(fence.allowed(input.file_path, "write"), input.content);
      return "Written.";
    }),
    Edit: define(
      "Replaces text that occurs exactly once in a file.",
      z.object({ file_path: text, old_string: text.min(1), new_string: text }),
      async ({ file_path, old_string, new_string }) => {
        const path = fence.allowed(file_path, "write");
        await context.writeFile(path, replaceOnce(await readFile(path), old_string, new_string, file_path));
        return "Edited.";
      },
    ),
    Glob: define("Lists the files that match a glob.", z.object({ pattern: text }), async ({ pattern }) =>
      (await find(pattern)).join("\n"),
    ),
    Grep: define(
      "Finds the lines that hold a text, in the files that match a glob. The pattern is plain text, unless `regex` is true.",
      z.object({ pattern: text, glob: text.optional(), regex: z.boolean().optional() }),
      async (input) => {
        const found: string[] = [];
        const matching = searcher(input.pattern, input.regex);
        for (const file of await find(input.glob ?? "**")) {
          const content = decode(await readFile(resolve(cwd, file)).catch(() => Buffer.alloc(0))).text;
          const lines = content.includes("\0") ? [] : content.split(/\r?\n/);
          for (const at of matching(lines)) found.push(`${file}:${at + 1}:${lines[at]}`);
        }
        return found.join("\n");
      },
    ),
    Bash: define("Runs a bash command.", z.object({ command: text }), async ({ command }) => {
      const { stdout, stderr, exitCode } = await context.spawn("bash", ["-c", command], { quiet: true });
      const output = [stdout, stderr].map((stream) => (typeof stream === "string" ? stream : "(unreadable output)\n"));
      return `${output.join("")}Exit code: ${exitCode}`;
    }),
    AskUserQuestion: define(
      "Asks the user. The answer comes as the next message.",
      z.object({ questions: z.array(z.object({ question: text, options })).min(1) }),
      async ({ questions }) => {
        await ask(questions);
        return "The question has been passed on.";
      },
    ),
  };
  return Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(name)));
}

/** Gives a function that lists the indexes of the lines that match. */
function searcher(pattern: string, regex = false): (lines: string[]) => number[] {
  if (!regex) return (lines) => lines.flatMap((line, at) => (line.includes(pattern) ? at : []));
  const expression = new RegExp(pattern);
  const scope = { search: (): number[] => [] };
  return (lines) => {
    scope.search = () => lines.flatMap((line, at) => (expression.test(line) ? at : []));
    return runInNewContext("search()", scope, { timeout: LONGEST_SEARCH }) as number[];
  };
}
