import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const definition = fileURLToPath(new URL("../../definition/src", import.meta.url));

/** A third party's package, with `@catalyst/definition` installed and nothing else. */
export function actionPackage(files: Record<string, string>): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-registry-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  cpSync(definition, join(root, "node_modules/@catalyst/definition/src"), { recursive: true });
  const all = {
    "package.json": '{"type": "module"}',
    "node_modules/@catalyst/definition/package.json": '{"type": "module", "exports": "./src/index.ts"}',
    ...files,
  };
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}
