import { join } from "node:path";
import type { GuideEngine, GuideServices } from "@catalyst/guided";
import { FileRunStore, inTurn } from "@catalyst/persistence";
import { findRoot } from "./root.js";

/** What guides are lent. Most of their commands need neither the engine nor a parser, so those load on demand. */
export function guideServices(): GuideServices {
  const cwd = process.cwd();
  const root = findRoot(cwd);
  const runsDir = join(root, ".xe", "runs");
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
    readData: async (text, file) => (await import("@catalyst/yaml")).parseData(text, { file }),
    inTurn: (work) => inTurn(runsDir, "guide", work),
  };
}
