import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The folder of the playbooks and templates that come with Catalyst. */
export const SHIPPED = dirname(createRequire(import.meta.url).resolve("@catalyst/playbooks/package.json"));
/** The folders of playbooks that every project can run by name. */
export const LIBRARIES: readonly string[] = [join(SHIPPED, "playbooks")];
/** Those that the first release did not have. A project may already find a playbook of its own by such a name. */
export const YIELDING: readonly string[] = [
  "notify",
  "fix",
  "fix-issue",
  "fix-ci",
  "review-pr",
  "run-checks",
  "project-rules",
];
