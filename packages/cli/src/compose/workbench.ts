import { INTERCEPTED_KEYS, type Interceptor } from "@catalyst/definition";
import { PlaybookEngine } from "@catalyst/engine";
import { ACTION_REGISTRY as BUILT_IN } from "@catalyst/engine/internal";
import { createNodeHost } from "@catalyst/host";
import type { Workbench } from "@catalyst/testing";
import { parseData } from "@catalyst/yaml/internal";
import type { Catalyst } from "./catalyst.js";
import { SHIPPED } from "./shipped.js";

/** A test or a what-if walk follows a playbook's logic, and takes no snapshot, worktree or sandbox. */
const NO_WORKSPACE: Interceptor = { name: "no-workspace", keys: INTERCEPTED_KEYS };

/** What `@catalyst/testing` needs of a project. Its engines keep their runs in memory. */
export function createWorkbench(catalyst: Catalyst): Workbench {
  const { root, host, loader, templates, config } = catalyst;
  return {
    host,
    loader,
    templates,
    parseData,
    actions: Object.fromEntries(Object.entries(catalyst.actions).filter(([name, action]) => action !== BUILT_IN[name])),
    createHost: (env) => createNodeHost({ root, env, playbooksFolder: SHIPPED }),
    createEngine: ({ actions, interceptors = [], ...parts }) =>
      new PlaybookEngine({
        templates,
        ...parts,
        interceptors: [NO_WORKSPACE, ...interceptors],
        actions: [actions],
        limits: config.limits,
        settings: { ...config },
      }),
  };
}
