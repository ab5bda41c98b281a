import type { ActionRegistry, LoadedPlaybook, PlaybookState } from "@catalyst/definition";
import { PlaybookEngine } from "@catalyst/engine";
import { remoteEffects, variableFor } from "@catalyst/engine/internal";
import { createTemplates } from "@catalyst/template";
import { activitiesOn, answerOf } from "./activities.js";
import { activityDispatcher } from "./dispatcher.js";
import { WorkspaceFiles } from "./files.js";
import { workflowHost } from "./host.js";
import type { WorkflowJournal } from "./journal.js";
import { WorkflowStore } from "./store.js";

/** What one execution hands to the next, beside the journal. */
export interface Holdings {
  locks: string[];
  /** The environment variables that the run's secrets are in. */
  variables: string[];
}

export interface Walker {
  engine: PlaybookEngine;
  store: WorkflowStore;
  env: Readonly<Record<string, string>>;
  /** Reads from the worker the secrets of a playbook, or with none those known so far. */
  readSecrets(playbook?: LoadedPlaybook["playbook"]): Promise<void>;
  holdings(): Holdings;
}

/** Wires the ordinary engine to Temporal. `onMove` is called whenever the history has grown. */
export async function createWalker(
  runId: string,
  journal: WorkflowJournal,
  held: Holdings,
  hooks: { user(): string; onMove(): void; onSnapshot(state: PlaybookState): void },
): Promise<Walker> {
  const workspace = await activitiesOn().workspace();
  const files = new WorkspaceFiles(workspace);
  const env: Record<string, string> = {};
  const variables = new Set(held.variables);
  const logFile = (name: string): string => files.resolve(".xe", "temporal", `run-${runId}`, "logs", name);
  const store = new WorkflowStore(runId, journal, new Set(held.locks), { logFile, onSnapshot: hooks.onSnapshot });

  const readSecrets: Walker["readSecrets"] = async (playbook) => {
    const inputs = playbook?.inputs?.flatMap(({ name, secret }) => (secret ? variableFor(name) : [])) ?? [];
    for (const name of [...(playbook?.secrets ?? []), ...inputs]) variables.add(name);
    const missing = [...variables].filter((name) => !env[name]);
    if (missing.length > 0) Object.assign(env, await activitiesOn().reveal({ env: missing }));
  };
  const load = (): Promise<never> => Promise.reject(new Error("An action's code is on the workers."));
  // The worker holds each config to its schema.
  const validate = (): boolean => true;
  const actions: ActionRegistry = Object.fromEntries(
    Object.entries(workspace.actions).map(([name, metadata]) => [name, { ...metadata, load, validate }]),
  );

  const dispatcher = activityDispatcher(workspace, () => {
    files.effectEnded();
    hooks.onMove();
  });
  const engine = new PlaybookEngine({
    store,
    actions: [actions],
    limits: workspace.limits,
    templates: createTemplates(),
    host: workflowHost(workspace, files, env, { user: hooks.user, onTimer: hooks.onMove }),
    interceptors: [remoteEffects(dispatcher)],
    loader: {
      async load(reference, options) {
        const loaded = await answerOf(activitiesOn().load(reference, options ?? {}));
        await readSecrets(loaded.playbook);
        hooks.onMove();
        return loaded;
      },
    },
  });
  return {
    engine,
    store,
    env,
    readSecrets,
    holdings: () => ({ locks: [...store.lockNames], variables: [...variables] }),
  };
}
