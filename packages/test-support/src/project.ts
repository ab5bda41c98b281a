import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type Files, scratchFolder, writeFiles } from "./folder.js";
import { CLI } from "./paths.js";
import { cleanEnv } from "./programs.js";

interface Options {
  env?: Record<string, string>;
  cwd?: string;
  stdin?: string | Buffer;
  /** A command to run the CLI under, such as `unshare -n`. */
  under?: string[];
}

export type Project = ReturnType<typeof tempProject>;

/** A folder with these files, in which the built CLI runs with an environment made from nothing. */
export function tempProject(files: Files = {}, baseEnv: Record<string, string> = {}) {
  const base = scratchFolder();
  const [root, home, temp] = ["project", "home", "temp"].map((name) => join(base, name));
  for (const folder of [root, home, temp]) mkdirSync(folder);
  const env = cleanEnv({ HOME: home, TMPDIR: temp, ...baseEnv });
  const children = new Set<ReturnType<typeof spawn>>();
  onTestFinished(() => {
    for (const child of children) child.kill("SIGKILL");
  });

  const path = (file: string) => join(root, file);
  const write = (file: string, content: string | Buffer) => writeFiles(root, { [file]: content });
  const read = (file: string) => readFileSync(path(file), "utf8");
  writeFiles(root, files);

  const start = (args: string[], options: Options = {}) => {
    const [command, ...rest] = [...(options.under ?? []), process.execPath, CLI, ...args];
    const child = spawn(command, rest, { cwd: path(options.cwd ?? "."), env: { ...env, ...options.env } });
    const seen = { stdout: "", stderr: "" };
    children.add(child);
    child.stdin.on("error", () => {}).end(options.stdin);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        seen[stream] += text;
      });
    }
    const ended = new Promise<{ code: number | null; signal: string | null }>((resolve) => {
      child.on("close", (code, signal) => resolve({ code, signal }));
    }).then((end) => ({
      ...end,
      ...seen,
      output: seen.stdout + seen.stderr,
      json: args.includes("--json") && seen.stdout ? JSON.parse(seen.stdout) : undefined,
    }));
    return { child, seen, ended };
  };

  return {
    base,
    root,
    env,
    path,
    write,
    read,
    start,
    catalyst: (...args: string[]) => start(args).ended,
    exists: (file: string) => existsSync(path(file)),
    lines: (file: string) => (existsSync(path(file)) ? read(file).split("\n").filter(Boolean) : []),
    edit(file: string, from: string, to: string) {
      if (!read(file).includes(from)) throw new Error(`${file} has no "${from}"`);
      write(file, read(file).replace(from, to));
    },
  };
}
