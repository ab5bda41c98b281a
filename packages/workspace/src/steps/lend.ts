import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { EffectCall, EffectEnding, Host, Next, Snapshots } from "@catalyst/definition";
import { Checkout, type Snapshot } from "../snapshots/checkout.js";
import { inTurn } from "./folder.js";
import { putBack } from "./put-back.js";

/** Lets an agent's action undo a part of its own work. */
export async function lendSnapshots(
  host: Host,
  call: EffectCall,
  next: Next<EffectCall, EffectEnding>,
): Promise<EffectEnding> {
  const { runId, context } = call;
  const checkout = await Checkout.around(host, context.cwd);
  if (!checkout) return next(call);
  const snapshots: Snapshots = {
    take: async () => JSON.stringify(await inTurn(checkout, () => checkout.take(runId))),
    putBack: (snapshot, given) =>
      inTurn(checkout, async () => {
        checkout.refuseIfSwapped();
        const before = JSON.parse(snapshot) as Snapshot;
        const now = await checkout.take(runId, { since: before });
        const cwd = realpathSync(context.cwd);
        const paths = new Set(given.map((path) => relative(checkout.top, resolve(cwd, path)).replaceAll(sep, "/")));
        await putBack(checkout, { runId, warn: context.logger.warning }, { now, before, paths });
        context.logger.info(`The files as the agent left them are in the git tree ${now.tree.slice(0, 12)}.`);
      }),
  };
  return next({ ...call, context: { ...context, snapshots } });
}
