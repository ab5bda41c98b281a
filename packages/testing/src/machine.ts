import type { Interceptor } from "@catalyst/definition";
import type { TestCase } from "./case.js";

/** Has `$run` say this of the machine. No snapshot is taken all the same, and no step is confined. */
export function onMachine({ canSandbox = false, canSnapshot = false }: TestCase["machine"] = {}): Interceptor {
  return {
    name: "machine",
    async playbook(call, next) {
      await call.tell("canSandbox", async () => canSandbox);
      await call.tell("canSnapshot", async () => canSnapshot);
      return next(call);
    },
  };
}
