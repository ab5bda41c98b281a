import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const signalled = (signal) => workbench(`steps: [bash: "echo began; kill -${signal} $$"]`, { actions: [bash] });

test.each(["TERM", "INT", "HUP"])(
  "a step that gets SIG%s just before Catalyst does was interrupted",
  async (signal) => {
    const bench = signalled(signal);
    const stop = new AbortController();
    const onEvent = ({ type }) => type === "output" && setTimeout(() => stop.abort(), 100);
    expect((await bench.run({}, { signal: stop.signal, onEvent })).status).toBe("interrupted");
    expect((await bench.resume()).waiting).toMatchObject([{ kind: "outcome-unknown" }]);
  },
);

test("one that is signalled alone has failed", async () => {
  expect((await signalled("TERM").run()).status).toBe("failed");
});
