import type { ActionRegistry, LoadedPlaybook, Playbook } from "@catalyst/definition";
import { readPlaybook } from "./playbook/playbook.js";
import { readDocument, type TextOptions } from "./text/document.js";
import { locator } from "./text/locate.js";
import { dataOf } from "./text/node.js";

export interface PlaybookOptions extends TextOptions {
  /** Tells an action's key from its config, and where its nested steps and text properties are. */
  actions: ActionRegistry;
}

/** Reads a YAML or JSON playbook. Bad text gives diagnostics and whatever could be read, never an exception. */
export function parsePlaybook(
  text: string | Uint8Array,
  options: PlaybookOptions,
): LoadedPlaybook & Required<Pick<LoadedPlaybook, "diagnostics">> & { playbook: Playbook } {
  const file = options.file === undefined ? {} : { file: options.file };
  const document = readDocument(text, options);
  if ("unreadable" in document) return { ...file, playbook: { name: "", steps: [] }, diagnostics: document.unreadable };
  // The author's tree is rewritten into one with a playbook's shape, so an address simply walks it.
  const tree = readPlaybook(document.root, document.source, options.actions);
  return {
    ...file,
    playbook: dataOf(tree) as Playbook,
    diagnostics: document.source.diagnostics,
    locate: locator(document.source, tree),
  };
}
