import type { ActionRegistry, InterceptedStep, RunStore } from "@catalyst/definition";
import { ACTION_REGISTRY } from "../generated/action-registry.js";

const GATES = "guided-gates";

/** Whether it is the gate by which a guided run is known. */
export function isGuidedGate({ action }: InterceptedStep): boolean {
  return action === GATES;
}

/** `task`, and the gate that guided runs put behind each of theirs. `store` is the engine's. */
export function guidedActions(store: RunStore): ActionRegistry {
  return {
    ...ACTION_REGISTRY,
    [GATES]: {
      description: 'Checks the gates of a step of a guided run. "catalyst guide" adds it by itself.',
      readOnly: true,
      configSchema: {
        type: "object",
        required: ["step"],
        additionalProperties: false,
        properties: {
          step: { type: "string", description: "The step's id." },
          run: { type: "string", description: "The guided run, where it is not this one." },
          automaticOnly: { type: "boolean", description: "Leaves out the gates that need evidence." },
        },
      },
      load: async () => (await import("./guided-gates.js")).guidedGates(store),
    },
  };
}
