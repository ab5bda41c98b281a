import { join } from "node:path";
import { type Layer, layersOf, OWN_IN_XE } from "./layers.js";
import { withImports } from "./own-files.js";
import { isWithin, look, realPath } from "./paths.js";
import type { Place } from "./place.js";
import { pathOf } from "./programs.js";
import { entriesOf } from "./survey.js";

/** Protects what runs outside the sandbox later, and hides what would give hidden checks away. */
export function ownLayers(place: Place, writable: string[]): Layer[] {
  const { host, ownFiles, policy, context, needs, root, folder, checkout, checkouts } = place;
  const isWritable = (path: string): boolean =>
    [path, realPath(path)].some((one) => writable.some((open) => one !== open && isWithin(open, one)));
  const { paths = [], packages = [] } = ownFiles?.() ?? {};
  const playbooks = [...policy.playbooks, ...(context.playbook.files ?? [])];
  const settings = [...new Set([root, folder])].map((one) => join(one, ".xe"));
  const runLater = [
    ...withImports(root, { paths: [...paths, ...playbooks], packages }),
    ...checkouts.flatMap(({ hooks }) => hooks),
    // Catalyst finds git, bash and the sandbox itself on its PATH.
    ...new Set(pathOf(host.env)),
    ...(needs.readOnly ?? []),
    ...settings,
    join(folder, ".git"),
  ];
  const projectsOwn = settings
    .filter(isWritable)
    .flatMap((one) =>
      entriesOf(one).flatMap((entry) =>
        OWN_IN_XE.test(entry.name) || entry.isSymbolicLink() ? [] : join(one, entry.name),
      ),
    );
  const gitFolders = checkouts.map(({ commonDir }) => commonDir);
  const records = [
    ...settings.flatMap((one) => [join(one, "runs"), join(one, "worktrees")]),
    ...gitFolders.map((one) => join(one, "catalyst")),
  ];
  const runsOwn = [checkout?.top ?? [], policy.artifacts ?? []].flat();
  return [
    ...layersOf(
      runsOwn.filter((path) => records.some((one) => isWithin(one, path))),
      "read",
      "granted",
    ),
    ...layersOf(projectsOwn, "write", "granted"),
    ...layersOf([...runLater.filter(isWritable), ...gitFolders], "read", "fixed"),
    ...layersOf([...records, ...(context.hidden ?? [])].filter(look), "none", "fixed"),
  ];
}
