import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../bin/catalyst.js", import.meta.url));
export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const CORPUS = join(REPOSITORY, "..", "shared", "corpus");

export const has = (program: string) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

export async function until(condition: () => unknown, what = String(condition)) {
  for (const deadline = Date.now() + 60_000; !(await condition()); ) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
}

interface Options {
  env?: Record<string, string>;
  cwd?: string;
  stdin?: string | Buffer;
  /** A command to run the CLI under, such as `unshare -n`. */
  under?: string[];
}

export type Project = ReturnType<typeof tempProject>;

/** A folder with these files, in which the built CLI runs with an environment made from nothing. */
export function tempProject(files: Record<string, string | Buffer> = {}, baseEnv: Record<string, string> = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-")));
  const [root, home, temp] = ["project", "home", "temp"].map((name) => join(base, name));
  for (const folder of [root, home, temp]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: temp, ...baseEnv };
  const children = new Set<ReturnType<typeof spawn>>();
  onTestFinished(() => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  });

  const path = (file: string) => join(root, file);
  const write = (file: string, content: string | Buffer) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), content);
  };
  const read = (file: string) => readFileSync(path(file), "utf8");
  for (const [file, content] of Object.entries(files)) write(file, content);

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
