import type { GuideEngine, GuideServices } from "@catalyst/guided/internal";
import { FileRunStore } from "@catalyst/persistence";
import { inTurn } from "@catalyst/persistence/internal";
import { findRoot, runsFolder } from "../project/root.js";

/** What guides are lent. Most of their commands need neither the engine nor a parser, so those load on demand. */
export function guideServices(): GuideServices {
  const cwd = process.cwd();
  const root = findRoot(cwd);
  const runsDir = runsFolder(root);
  const store = new FileRunStore({ runsDir });
  let engine: Promise<GuideEngine> | undefined;
  return {
    root,
    cwd,
    store,
    env: process.env,
    engine: () => {
      engine ??= import("../catalyst.js").then(({ createCatalyst }) =>
        createCatalyst({ root, store, projectActions: false }),
      );
      return engine;
    },
    readData: async (text, file) => (await import("@catalyst/yaml/internal")).parseData(text, { file }),
    inTurn: (work) => inTurn(runsDir, "guide", work),
  };
}
