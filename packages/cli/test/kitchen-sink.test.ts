import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const FILE = join(CORPUS, "catalyst", "kitchen-sink.yaml");
// It calls public hosts, so it only ever runs in a network namespace of its own.
const canRun = existsSync(FILE) && spawnSync("unshare", ["-n", "true"]).status === 0;

function sink() {
  const project = tempProject({
    ".xe/product.md": "# Product\n",
    "node_modules/@xerilium/catalyst/standards/auq.md": "# A standard\n",
    "node_modules/@xerilium/catalyst/playbooks/one.md": "# A playbook\n",
  });
  const catalyst = async (...args: string[]) =>
    (await project.start([...args, "--json"], { under: ["unshare", "-n"] }).ended).json;
  return {
    catalyst,
    run: (...args: string[]) => catalyst("run", FILE, "-i", "skip-ai=true", "-i", "skip-github=true", ...args),
  };
}

function expectTrueEnd({ status, error, outputs }) {
  expect({ status, error, encountered: outputs["error-code"] }).toEqual({
    status: "completed",
    error: null,
    encountered: undefined,
  });
  expect(outputs).not.toHaveProperty("error-encountered");
  expect(outputs["actions-demonstrated-count"]).toBe(39);
}

test.skipIf(!canRun)("kitchen-sink.yaml validates, and runs whole to its true end on its own", async () => {
  const { catalyst, run } = sink();
  expect((await catalyst("validate", FILE)).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expectTrueEnd(await run("--autonomous"));
});

test.skipIf(!canRun)("kitchen-sink.yaml runs to its true end when each checkpoint is approved", async () => {
  const { catalyst, run } = sink();
  let result = await run();
  let approvals = 0;
  for (; result.status === "paused"; approvals++) result = await catalyst("approve", result.runId);
  expectTrueEnd(result);
  expect(approvals).toBe(7);
});
