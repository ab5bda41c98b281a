import type { ActionContext, EffectCall, EffectEnding, Next } from "@catalyst/definition";
import { availabilityOn } from "./backends/choose.js";
import type { Policy } from "./rules.js";
import { type Machine, StepSandbox } from "./step-sandbox.js";

/** Lends an effect a context whose programs are confined, or only the guard where the step itself has no sandbox. */
export async function aroundEffect(
  machine: Machine,
  call: EffectCall,
  next: Next<EffectCall, EffectEnding>,
): Promise<EffectEnding> {
  const policy = call.inherited as Policy;
  // With `auto` on a machine that has no sandbox, nothing is confined, and hooks cannot be.
  if (call.traits?.quiet || !(await availabilityOn(machine.host)).available) return next(call);
  const sandbox = new StepSandbox(machine, policy, call);
  const guarded: ActionContext = {
    ...call.context,
    guard: {
      linkRefusal: (path, access) => sandbox.layout().linkRefusal(path, access),
      launcher: (folder, needs) => sandbox.launcher(folder, needs),
    },
  };
  const confined: ActionContext = {
    ...guarded,
    sandbox: { refusal: (path, access) => sandbox.refusal(path, access) },
    spawn: (command, args, options) =>
      options?.unconfined ? guarded.spawn(command, args, options) : sandbox.spawn(command, args, options),
  };
  try {
    return await next({ ...call, context: policy.declarations.length > 0 ? confined : guarded });
  } finally {
    await sandbox.close();
  }
}
