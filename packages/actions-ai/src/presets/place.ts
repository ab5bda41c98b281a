import { homedir } from "node:os";
import type { Machine } from "@catalyst/definition";
import which from "which";

/** Where an agent would run. */
export interface Place {
  env: Readonly<Record<string, string | undefined>>;
  home: string;
  cwd: string;
}

/** `more` is a step's own `env`. */
export function placeOf({ env: outer, cwd, root }: Machine, more?: Record<string, string>): Place {
  const env = { ...outer, ...more };
  return { env, home: env.HOME ?? homedir(), cwd: cwd ?? root };
}

export function findProgram(program: string, { PATH, Path, PATHEXT }: Place["env"]): string | undefined {
  return which.sync(program, { path: PATH ?? Path ?? "", pathExt: PATHEXT, nothrow: true }) ?? undefined;
}
