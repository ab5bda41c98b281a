import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { cleanEnv, REPOSITORY, scratchFolder } from "@catalyst/test-support";
import { beforeAll, describe, expect, test } from "vitest";
import { BlobCodec } from "../../../packages/temporal/src/blob-codec.js";
import { secretCodec } from "../../../packages/temporal/src/worker/secret-codec.js";
import { HERE, releases } from "./play.mjs";
import { ENV } from "./scenarios.mjs";

const TEMPORAL = join(REPOSITORY, "packages/temporal");
const { bundleWorkflowCode, DefaultLogger, Runtime, Worker } = createRequire(join(TEMPORAL, "package.json"))(
  "@temporalio/worker",
);

let workflowBundle: unknown;
beforeAll(async () => {
  const logger = new DefaultLogger("ERROR");
  Runtime.install({ logger, telemetryOptions: { logging: { filter: "off" } } });
  workflowBundle = await bundleWorkflowCode({
    logger,
    workflowsPath: join(TEMPORAL, "dist/workflow.js"),
    ignoreModules: ["handlebars"],
    webpackConfigHook: (config) => ({
      ...config,
      module: { ...config.module, parser: { javascript: { dynamicImportMode: "eager" } } },
    }),
  });
});

describe.each(releases())("of a run that %s made on Temporal", (release) => {
  const folder = join(HERE, release, "temporal");
  const histories = readdirSync(folder).filter((file) => file.endsWith(".json"));

  async function replay(text: string) {
    const env = cleanEnv(ENV);
    const engine = await createCatalyst({ root: scratchFolder(), env });
    const payloadCodecs = [secretCodec(engine, env), new BlobCodec(join(folder, "blobs"), "worker")];
    await Worker.runReplayHistory(
      { workflowBundle, dataConverter: { payloadCodecs } },
      JSON.parse(text),
      "catalyst-run-r",
    );
  }

  test.each(histories)("%s replays", async (file) => {
    await expect(replay(readFileSync(join(folder, file), "utf8"))).resolves.toBeUndefined();
  });

  test("a history with other activities does not", async () => {
    const text = readFileSync(join(folder, histories[1]), "utf8");
    await expect(replay(text.replaceAll('"activityType":{"name":"', "$&other-"))).rejects.toThrow(/Nondeterminism/i);
  });
});
