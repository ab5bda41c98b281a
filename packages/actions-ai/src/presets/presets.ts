import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import type { Preset } from "./preset.js";
import { qwen } from "./qwen.js";

/** In the order in which an installed one is chosen. */
export const PRESETS: readonly Preset[] = [claude, codex, gemini, opencode, qwen];

/** The preset of a command that starts a known agent, by its program or through a runner such as `npx`. */
export function presetOfCommand([program = "", ...args]: string[]): Preset | undefined {
  const name = program.replace(/^.*[\\/]/, "").replace(/\.(cmd|exe)$/i, "");
  const packages = /^(npx|pnpm|pnpx|bunx|yarn)$/.test(name) ? args.map((word) => word.replace(/(?<=.)@.*/, "")) : [];
  return PRESETS.find(({ command: [own], package: ownPackage }) =>
    [name, ...packages].some((word) => word === own || word === ownPackage),
  );
}

export function installAdvice(preset: Preset): string {
  return `Install it with "npm install --global ${preset.package}".`;
}
