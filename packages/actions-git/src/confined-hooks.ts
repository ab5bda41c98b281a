import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LeftoverGuard } from "@catalyst/definition";
import { shellWord } from "@catalyst/definition/kit";

/** What git tells a hook. The token that git itself is given is not among them. */
const TOLD = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"];

/**
 * Git runs outside the sandbox, and its hooks may run whatever a sandboxed step has written, as `npm test` does. So git
 * is given a folder of hooks that each start the real one inside. Without a checkout yet, it is given none.
 */
export async function withConfinedHooks<T>(
  guard: LeftoverGuard,
  [top, gitDir, hooks]: string[] = [],
  run: (hooks: string) => Promise<T>,
): Promise<T> {
  const names = hooks !== undefined && existsSync(hooks) && statSync(hooks).isDirectory() ? readdirSync(hooks) : [];
  const isHook = (name: string): boolean =>
    !name.includes(".") &&
    ((statSync(join(hooks as string, name), { throwIfNoEntry: false })?.mode ?? 0) & 0o111) !== 0;
  const own = names.filter(isHook);
  if (top === undefined || gitDir === undefined || hooks === undefined || own.length === 0) return run("/dev/null");

  // A hook may rewrite the message, and a mount needs the file to be there.
  const message = join(gitDir, "COMMIT_EDITMSG");
  writeFileSync(message, "", { flag: "a" });
  const launcher = await guard.launcher(top, { read: [hooks], write: [message] });
  const told = TOLD.map((name) => `\${${name}+"${name}=$${name}"}`);
  const folder = mkdtempSync(join(tmpdir(), "catalyst-hooks-"));
  try {
    for (const name of own) {
      const words = [...launcher.map(shellWord), "/usr/bin/env", ...told, shellWord(join(hooks, name)), '"$@"'];
      writeFileSync(join(folder, name), `#!/bin/sh\nexec ${words.join(" ")}\n`, { mode: 0o700 });
    }
    return await run(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
