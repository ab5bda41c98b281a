import type { Host } from "@catalyst/definition";
import { CancellationScope, condition, sleep, uuid4, workflowInfo } from "@temporalio/workflow";
import type { Workspace } from "../protocol.js";
import type { WorkspaceFiles } from "./files.js";

/** A workflow task must end within seconds, however long the walker could go on without an effect. */
const TICKS_PER_TASK = 200;
const SHOWN_OUTPUT = 8000;

/** The Host inside a workflow. Temporal's sandbox makes its clock and its random numbers the same on every replay. */
export function workflowHost(
  workspace: Workspace,
  files: WorkspaceFiles,
  env: Record<string, string>,
  hooks: { user(): string; onTimer(): void },
): Host {
  let [task, ticks] = [0, 0];
  const elsewhere = (): Promise<never> => Promise.reject(new Error("Only an effect can run a program."));
  return {
    root: workspace.root,
    platform: workspace.platform,
    env,
    files,
    user: hooks.user,
    now: () => Date.now(),
    random: () => Math.random(),
    uniqueId: uuid4,
    setTimer(milliseconds, callback) {
      const scope = new CancellationScope();
      const fire = (): void => {
        callback();
        hooks.onTimer();
      };
      scope.run(() => sleep(Math.max(1, Math.ceil(milliseconds)))).then(fire, () => {});
      return () => scope.cancel();
    },
    tick() {
      const { historyLength } = workflowInfo();
      [task, ticks] = [historyLength, historyLength === task ? ticks + 1 : 0];
      // A condition is looked at once all pending promises have had their turn, and adds nothing to the history.
      return ticks < TICKS_PER_TASK ? condition(() => true) : sleep(1);
    },
    withinTime: (_milliseconds, work) => work(),
    openOutput: ({ masker, onText }) => ({
      write(stream, data) {
        const text = masker.mask(String(data));
        onText(stream, text.length > SHOWN_OUTPUT ? `…${text.slice(-SHOWN_OUTPUT)}` : text);
      },
      fileOf: () => undefined,
      close() {},
    }),
    spawn: elsewhere,
    stopProcess: async () => false,
    findProgram: () => undefined,
  };
}
