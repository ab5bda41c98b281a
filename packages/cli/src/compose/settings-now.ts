import { readSettings } from "@catalyst/project";
import type { TriggerSettings } from "@catalyst/triggers";
import { READERS } from "./formats.js";

/** Who may do what, as the file says now. A server must not go by a role that has since been taken away. */
export async function settingsNow(root: string): Promise<TriggerSettings> {
  return (await readSettings(root, READERS, () => import("../generated/settings.js"))) as TriggerSettings;
}
