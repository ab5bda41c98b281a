import type { Dispatcher, Revealed } from "@catalyst/engine/internal";
import { CancellationScope, patched } from "@temporalio/workflow";
import type { Workspace } from "../protocol.js";
import { activitiesOn } from "./activities.js";

/** Well under Temporal's 2,000 pending activities, and few enough that their payloads fit one workflow task. */
const MOST_PENDING = 200;
/** In characters. Temporal allows an id 1,000 bytes. */
const LONGEST_ID = 200;

/** Makes each attempt an activity. */
export function activityDispatcher({ actions }: Workspace, onEnded: () => void): Dispatcher {
  const queued: (() => void)[] = [];
  let [pending, made] = [0, 0];
  // A replay compares ids, and not arguments. So a walker that differs fails, and gives no step another's result.
  const idFor = (path: string): string | undefined =>
    patched("step-ids") ? `${++made} ${path.slice(-LONGEST_ID)}` : undefined;
  return {
    recovers: (action) => actions[action]?.recovers === true,
    async dispatch(request, signal) {
      if (pending < MOST_PENDING) pending++;
      else await new Promise<void>((resolve) => queued.push(resolve));
      const scope = new CancellationScope();
      const cancel = (): void => scope.cancel();
      signal.addEventListener("abort", cancel);
      try {
        return signal.aborted
          ? { notes: [] }
          : await scope.run(() => activitiesOn(request.queue, idFor(request.path)).perform(request));
      } catch {
        // It was cancelled, or Temporal gave up on it. Either way nobody knows how it ended.
        return { notes: [] };
      } finally {
        signal.removeEventListener("abort", cancel);
        const next = queued.shift();
        if (next) next();
        else pending--;
        onEnded();
      }
    },
    reveal: async (step) => (await activitiesOn().reveal({ step })) as unknown as Revealed,
  };
}
