import { join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { git, publish, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { Ledger } from "../src/index.js";

/** So that two clones would make the very same commit. */
const MOMENT = "2030-01-31T09:00:00Z";

const LEDGERS = {
  "in a folder": async ({ path }) => [Ledger.inFolder(path("events")), Ledger.inFolder(path("events"))],
  async "on the remote"({ base, root, env }) {
    publish(root, join(base, "origin.git"));
    git(base, "clone", "origin.git", "other");
    const open = async (folder) => Ledger.onRemote((await createCatalyst({ root: folder, env })).workspace);
    return [await open(root), await open(join(base, "other"))];
  },
};

test.each(Object.entries(LEDGERS))("%s, a key is used once, and refused work gives it back", async (_, open) => {
  const ledgers = await open(tempProject({}, { GIT_AUTHOR_DATE: MOMENT, GIT_COMMITTER_DATE: MOMENT }));
  await expect(ledgers[0].once("a", () => Promise.reject(new Error("Refused")))).rejects.toThrow("Refused");
  const both = await Promise.allSettled(ledgers.map((ledger) => ledger.once("a", async () => "done")));
  expect(both.map(({ value, reason }) => value ?? reason.code).sort()).toEqual(["EventSeen", "done"]);
  expect(await ledgers[1].once("b", async () => "done")).toBe("done");
});

test("a key stays used when the folder is cleaned or made older, and one that only the folder has counts", async () => {
  const { path, write } = tempProject({ "events/events.txt": "old\r\n" });
  const ledger = Ledger.inFolder(path("events"), path("kept"));
  await ledger.once("new", async () => {});
  write("events/events.txt", "pulled\n");
  for (const key of ["old", "new", "pulled"])
    await expect(ledger.once(key, async () => {})).rejects.toMatchObject({ code: "EventSeen" });
});
