import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { ActionContext } from "@catalyst/definition";
import { textFromBytes } from "@catalyst/definition/kit";
import { type ToolSet, tool } from "ai";
import { glob } from "tinyglobby";
import { z } from "zod";
import type { Question } from "../conversation/agent.js";
import { Fence } from "../files/fence.js";

const LONGEST_RESULT = 100_000;

/** The tools for a provider that brings none of its own. They have the names and inputs of Claude Code's. */
export function modelTools(names: string[], context: ActionContext, questions: Question[]): ToolSet {
  const { cwd } = context;
  const fence = new Fence(context);
  const allowed = (path: string, access: "read" | "write"): string => {
    const refusal = fence.refusal(path, access);
    if (refusal) throw new Error(refusal);
    return resolve(cwd, path);
  };
  const find = async (pattern: string): Promise<string[]> =>
    (await glob(pattern, { cwd, dot: true, ignore: ["**/node_modules/**", "**/.git/**"] }))
      .filter((file) => !fence.refusal(file, "read"))
      .sort();
  const define = <T>(
    description: string,
    inputSchema: z.ZodType<T>,
    work: (input: T) => Promise<string>,
  ): ToolSet[string] =>
    tool<unknown, string>({
      description,
      inputSchema,
      execute: async (input) => {
        const text = context.secrets.mask(await work(input as T));
        return text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT)}\n(The rest is left out.)` : text;
      },
    });
  const text = z.string();

  const all: ToolSet = {
    Read: define("Gives a text file's content.", z.object({ file_path: text }), async ({ file_path }) =>
      textFromBytes(await readFile(allowed(file_path, "read")), { name: file_path }),
    ),
    Write: define("Writes a whole file.", z.object({ file_path: text, content: text }), async (input) => {
      await context.writeFile(allowed(input.file_path, "write"), input.content);
      return "Written.";
    }),
    Edit: define(
      "Replaces text that occurs exactly once in a file.",
      z.object({ file_path: text, old_string: text.min(1), new_string: text }),
      async (input) => {
        const path = allowed(input.file_path, "write");
        const content = textFromBytes(await readFile(path), {
          name: input.file_path,
          encoding: "utf-8",
          keepMark: true,
        });
        const pieces = content.split(input.old_string);
        if (pieces.length !== 2) throw new Error(`old_string occurs ${pieces.length - 1} times, not once.`);
        await context.writeFile(path, pieces.join(input.new_string));
        return "Edited.";
      },
    ),
    Glob: define("Lists the files that match a glob.", z.object({ pattern: text }), async ({ pattern }) =>
      (await find(pattern)).join("\n"),
    ),
    Grep: define(
      "Finds the lines that hold a text, in the files that match a glob. The pattern is plain text.",
      z.object({ pattern: text, glob: text.optional() }),
      async (input) => {
        const found: string[] = [];
        for (const file of await find(input.glob ?? "**")) {
          const bytes = await readFile(resolve(cwd, file)).catch(() => Buffer.alloc(0));
          const content = textFromBytes(bytes, { lossy: true });
          for (const [at, line] of content.includes("\0") ? [] : content.split("\n").entries())
            if (line.includes(input.pattern)) found.push(`${file}:${at + 1}:${line}`);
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
      z.object({ questions: z.array(z.object({ question: text })).min(1) }),
      async (input) => {
        questions.push(...input.questions);
        return "The question has been passed on.";
      },
    ),
  };
  return Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(name)));
}
