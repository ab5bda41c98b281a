import { isCatalystError, type JournalEvent, type Playbook, type RunStore } from "@catalyst/definition";
import type { PageServices } from "@catalyst/ui/internal";
import type { Catalyst } from "./catalyst.js";

/** What the page is lent, by `ui` and by `serve`. */
export function pageServicesOf(catalyst: Catalyst): PageServices {
  const { root, loader: playbooks, actions, workspace, host, templates, store } = catalyst;
  return {
    ...{ root, runs: catalyst, playbooks, actions, workspace, host },
    diffOf: (report, step) => workspace.diff(report, step),
    receiptOf: async (report) => workspace.receiptAsMarkdown(await workspace.receipt(report, actions)),
    createMasker: () => templates.createMasker(),
    secretSourcesOf: (runId) => secretSourcesOf(store, runId),
  };
}

type SecretsEvent = JournalEvent & { playbook?: Playbook; envFiles?: string[] };

/** The journal has each playbook as it was loaded. A run on Temporal has no journal here. */
async function secretSourcesOf(store: RunStore, runId: string): ReturnType<PageServices["secretSourcesOf"]> {
  const stored = await store.read(runId).catch((error: unknown) => {
    if (isCatalystError(error) && error.code === "RunNotFound") return undefined;
    throw error;
  });
  const sources = { variables: [] as string[], envFiles: [] as string[] };
  for (const { playbook, envFiles = [] } of (stored?.events() ?? []) as Iterable<SecretsEvent>) {
    sources.variables.push(...(playbook?.secrets ?? []));
    sources.envFiles.push(...envFiles, ...(playbook?.envFile ?? []));
  }
  return sources;
}
