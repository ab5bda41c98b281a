import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
/** The built command. */
export const CLI = join(REPOSITORY, "packages", "cli", "bin", "catalyst.js");
/** Other projects' playbooks. Tests that read them skip where the folder is missing. */
export const CORPUS = join(REPOSITORY, "..", "shared", "corpus");
