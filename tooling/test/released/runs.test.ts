import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, scratchFolder } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { HERE, releases, stage } from "./play.mjs";
import { SCENARIOS } from "./scenarios.mjs";

describe.each(releases())("of the runs that %s stored", (release) => {
  test.each(readdirSync(join(HERE, release, "runs")))("%s goes on as it did there", (name) => {
    const recorded = join(HERE, release, "runs", name);
    const project = stage(scratchFolder(), CLI);
    project.restore(recorded);

    const expected = JSON.parse(readFileSync(join(recorded, "expected.json"), "utf8"));
    expect(project.play(SCENARIOS[name].goOn)).toMatchObject(expected);
  });
});
