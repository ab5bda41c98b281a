import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { ProjectConfig, ProjectLoader } from "@catalyst/project";
import type { OwnFiles } from "@catalyst/sandbox";
import { SHIPPED } from "./shipped.js";

/** What Catalyst loads for a project from outside `.xe/`. Its own packages lie beside that of the shipped playbooks. */
export function ownFilesOf(root: string, { actions = [] }: ProjectConfig, loader: ProjectLoader): OwnFiles {
  const isPath = (entry: string): boolean => /^[./]/.test(entry);
  const modules = actions.filter(isPath).map((entry) => resolve(root, entry));
  const libraries = loader.libraries().map(({ folder }) => folder);
  return {
    paths: [dirname(realpathSync(SHIPPED)), ...libraries, ...modules],
    packages: actions.filter((entry) => !isPath(entry)),
  };
}
