import { resolve } from "node:path";
import { type ActionContext, textOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { isWithin } from "../files/fence.js";
import { enclosed, isFile, readText, unconfined } from "../files/text.js";

const PROTOCOL_PATH = /^(?:\{\{\s*)?(?:xe|temp|catalyst):\/\/[^{}\s]*(?:\s*\}\})?$/;

/** The prompt, after the entries of `context`. */
export function withContext(prompt: string, entries: Record<string, unknown>, context: ActionContext): string {
  const { authored } = context;
  const written = isRecord(authored) && isRecord(authored.context) ? authored.context : {};
  const blocks = Object.entries(entries).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : enclosed("context", name, textFor(value, written[name], context)),
  );
  return [...blocks, prompt].join("\n\n");
}

function textFor(value: unknown, written: unknown, context: ActionContext): string {
  if (typeof value !== "string" || typeof written !== "string") return textOf(value);
  const path = resolve(context.cwd, value);
  if (PROTOCOL_PATH.test(written) && !isFile(path)) {
    context.logger.warning(`The context file ${written} does not exist.`);
    return "(This file does not exist.)";
  }
  if (!namesFile(written, path, context) || !isFile(path)) return value;
  return readText(unconfined(path, context), context.root);
}

/** Whether the author wrote the path, or at least a folder that the path stays in. */
function namesFile(written: string, path: string, { cwd, root }: ActionContext): boolean {
  if (PROTOCOL_PATH.test(written) || !written.includes("{{")) return true;
  const folder = /^[^{$\s]*\//.exec(written)?.[0];
  if (folder === undefined) return false;
  return isWithin(folder.startsWith("xe://") ? resolve(root, ".xe", folder.slice(5)) : resolve(cwd, folder), path);
}
