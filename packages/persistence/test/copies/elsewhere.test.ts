import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { git } from "@catalyst/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { FileRunStore } from "../../src/index.js";
import { event, runsFolder, START, stateOf } from "../runs-folder.js";

const MEMORY = "/dev/shm";
const hasOtherDisk = existsSync(MEMORY) && statSync(MEMORY).dev !== statSync(tmpdir()).dev;

function repositoryOnTwoDisks() {
  const runs = runsFolder();
  const gitFolder = mkdtempSync(join(MEMORY, "catalyst-"));
  onTestFinished(() => rmSync(gitFolder, { recursive: true, force: true }));
  git(runs.root, "init", "--separate-git-dir", gitFolder);
  return runs;
}

describe.skipIf(!hasOtherDisk)("with the git folder on another disk, where no hard link reaches", () => {
  test("a run and its logs outlive a cleaning, and are archived whole", async () => {
    const { root, store, events } = repositoryOnTwoDisks();
    const big = "x".repeat(70_000);
    const writer = await store.create({ runId: "r", startTime: START });
    writer.append({ type: "start", at: 1, path: "a", log: "1-a", big });
    await writer.flush(true);
    const log = `${writer.logFile("1-a")}.stdout.log`;
    mkdirSync(dirname(log), { recursive: true });
    writeFileSync(log, "printed");
    writer.append({ type: "result", at: 2, path: "a" });
    writer.append({ type: "result", at: 3, path: "never-started" });
    await writer.close();
    expect([...writer.events()]).toHaveLength(3);

    git(root, "clean", "-fdx");
    expect(readFileSync(`${(await store.read("r")).logFile("1-a")}.stdout.log`, "utf8")).toBe("printed");
    const again = await store.open("r");
    await again.saveSnapshot(stateOf("r"));
    await again.close({ archive: true });
    expect(await events()).toMatchObject([{ big }, { at: 2 }, { at: 3 }]);
  });

  test("a run of the first release is kept only once its process has let go", async () => {
    const { root, runsDir, record, events } = repositoryOnTwoDisks();
    const older = await new FileRunStore({ runsDir, keepInGit: false }).create({ runId: "r", startTime: START });
    older.append(event(1));
    await older.flush(true);
    await record([event(1)], { runId: "meanwhile" });
    older.append(event(2));
    await older.close();

    await record([event(1)], { runId: "afterwards" });
    git(root, "clean", "-fdx");
    expect(await events()).toEqual([event(1), event(2)]);
  });
});
