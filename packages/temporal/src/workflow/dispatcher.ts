import type { Dispatcher, Revealed } from "@catalyst/engine/internal";
import { CancellationScope } from "@temporalio/workflow";
import type { Workspace } from "../protocol.js";
import { activitiesOn } from "./activities.js";

/** Well under Temporal's 2,000 pending activities, and few enough that their payloads fit one workflow task. */
const MOST_PENDING = 200;

/** Makes each attempt an activity. */
export function activityDispatcher({ actions }: Workspace, onEnded: () => void): Dispatcher {
  const queued: (() => void)[] = [];
  let pending = 0;
  return {
    recovers: (action) => actions[action]?.recovers === true,
    async dispatch(request, signal) {
      if (pending < MOST_PENDING) pending++;
      else await new Promise<void>((resolve) => queued.push(resolve));
      const scope = new CancellationScope();
      const cancel = (): void => scope.cancel();
      signal.addEventListener("abort", cancel);
      try {
        return signal.aborted ? { notes: [] } : await scope.run(() => activitiesOn(request.queue).perform(request));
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
