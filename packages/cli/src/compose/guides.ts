import type { Runs } from "@catalyst/definition";
import type { GuideServices } from "@catalyst/guided/internal";
import { FileRunStore } from "@catalyst/persistence";
import { inTurn } from "@catalyst/persistence/internal";
import { findRoot, runsFolder } from "@catalyst/project";

/** What guides are lent. Most of their commands need neither the engine nor a parser, so those load on demand. */
export function guideServices(cwd = process.cwd()): GuideServices {
  const root = findRoot(cwd);
  const store = new FileRunStore({ runsDir: runsFolder(root) });
  let runs: Promise<Runs> | undefined;
  return {
    root,
    cwd,
    store,
    env: process.env,
    runs: () => {
      // A guide writes its notes into the run's journal, which must therefore be on this machine.
      runs ??= import("./catalyst.js").then(({ createCatalyst }) =>
        createCatalyst({ root, store, projectActions: false, temporal: false }),
      );
      return runs;
    },
    readData: async (text, file) => (await import("@catalyst/yaml/internal")).parseData(text, { file }),
    inTurn: (work) => inTurn(store.runFolder.path, "guide", work),
  };
}
