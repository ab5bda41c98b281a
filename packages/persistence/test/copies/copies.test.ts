import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunWriter } from "@catalyst/definition";
import { commit, git, scratchFolder, writeFiles } from "@catalyst/test-support";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FileRunStore, StatePersistence } from "../../src/index.js";
import { event, runsFolder, START, stateOf } from "../runs-folder.js";

const big = "x".repeat(70_000);
const storeAt = (root, options = {}) => new FileRunStore({ runsDir: join(root, ".xe", "runs"), ...options });
const eventsAt = async (root) => [...(await storeAt(root).read("r")).events()];
const idsIn = async (store) => (await store.list()).map(({ runId }) => runId);

function repository() {
  const runs = runsFolder();
  git(runs.root, "init", "-b", "main");
  commit(runs.root, { "README.md": "Hello\n" });
  return {
    ...runs,
    sh: (script) =>
      execFileSync("bash", ["-ec", script], { cwd: runs.root, env: { PATH: process.env.PATH }, stdio: "pipe" }),
    git: (...args) => git(runs.root, ...args),
    /** Writes to the tree alone, as the first release does. */
    older: storeAt(runs.root, { keepInGit: false }),
  };
}

async function goOn(store, events, { status = "paused", archive = false } = {}) {
  const writer = await store.open("r");
  for (const each of events) writer.append(each);
  await writer.saveSnapshot(stateOf("r", { status }));
  await writer.close({ archive });
}

const ME = "git -c user.name=Test -c user.email=test@example.com";
/** Each is run when `HEAD` has the run as it was after its first event, and the branch `empty` has no run. */
const HARMS = [
  "git clean -fdx",
  "git reset --hard",
  "git reset --hard empty",
  `${ME} stash -u`,
  `${ME} stash --all`,
  "git checkout -- .",
  "git switch --force empty; git clean -fdx",
  "git restore --source=empty --staged --worktree .",
  `git reset --hard; git switch empty; echo a > a; git add a; ${ME} commit -m a; git switch main; ${ME} rebase empty`,
  `git reset --hard; git switch empty; ${ME} merge main`,
  "git rm -rf .xe; git clean -fdx",
  "rm -rf .xe",
  "git show HEAD:.xe/runs/run-r/journal.jsonl > .xe/runs/run-r/journal.jsonl",
  "for file in .xe/runs/run-r.json .xe/runs/run-r/blobs/*; do echo '{ }' > $file; done",
  ": > .xe/runs/run-r/journal.jsonl",
  "printf '<<<<<<< ours\\n%s\\n=======\\n>>>>>>> theirs\\n' \"$(cat .xe/runs/run-r/journal.jsonl)\" > .xe/runs/run-r/journal.jsonl",
];

async function committedOnce() {
  const runs = repository();
  runs.git("branch", "empty");
  await runs.record([event(1, { big })], { state: { status: "failed" } });
  commit(runs.root, {});
  return runs;
}

describe.each(HARMS)("%s", (harm) => {
  const all = [event(1, { big }), event(2, { big: `${big}y` }), event(3)];

  test("neither loses nor rewinds a run that has stopped", async () => {
    const runs = await committedOnce();
    await goOn(runs.store, [all[1]]);
    runs.sh(harm);
    expect(await runs.store.list()).toMatchObject([{ runId: "r", state: { status: "paused" } }]);
    await expect(runs.store.create({ runId: "r", startTime: START })).rejects.toMatchObject({ code: "RunIdTaken" });
    await goOn(runs.store, [all[2]]);
    expect([await runs.events(), [...(await runs.older.read("r")).events()]]).toEqual([all, all]);
  });

  test("leaves a live run its lock and its messages, and that run mends its folder", async () => {
    const runs = await committedOnce();
    const writer = await runs.store.open("r");
    writer.append(all[1]);
    await writer.flush(true);
    await runs.store.locks.acquire(["db"], "r");
    const sent = await runs.store.send("r", { type: "cancel" });
    runs.sh(harm);
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "RunLocked" });
    await expect(runs.store.locks.acquire(["db"], "other")).rejects.toMatchObject({ code: "ResourceLocked" });
    expect(await sent.pending()).toBe(true);
    writer.append(all[2]);
    await writer.flush(true);
    await expect(runs.older.open("r")).rejects.toMatchObject({ code: "RunLocked" });
    await writer.close({ archive: true });
    expect(await runs.events()).toEqual(all);
  });
});

describe("a run that has ended", () => {
  test("is not brought back by git, with or without its history", async () => {
    const runs = await committedOnce();
    await goOn(runs.store, [event(2)], { status: "completed", archive: true });
    runs.git("reset", "--hard");
    expect([await idsIn(runs.store), (await runs.events()).length]).toEqual([[], 2]);
    runs.git("clean", "-fdx");
    expect([await idsIn(runs.store), await new StatePersistence(runs.runsDir).listActiveRuns()]).toEqual([[], []]);
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "RunEnded" });
  });

  test("frees its id once it is deleted, and its old copy does not disturb the next run of that id", async () => {
    const runs = await committedOnce();
    await goOn(runs.store, [event(2)], { status: "cancelled", archive: true });
    runs.sh("rm -rf .xe");
    await runs.record([event(7)], { startTime: START + 1 });
    runs.git("reset", "--hard");
    await goOn(runs.store, [event(8)]);
    expect(await runs.events()).toEqual([event(7), event(8)]);
  });

  test("is one that was archived, whatever its status says", async () => {
    const runs = await committedOnce();
    await goOn(runs.store, [event(2)], { status: "cancelled" });
    runs.sh("rm -rf .xe");
    await goOn(runs.store, [event(3)]);
    expect((await runs.events()).length).toBe(3);
  });
});

describe("a copy from another clone", () => {
  async function wentOnElsewhere() {
    const runs = await committedOnce();
    const clone = join(scratchFolder(), "clone");
    runs.git("clone", ".", clone);
    await goOn(storeAt(clone), [event(2)]);
    commit(clone, {});
    return { ...runs, clone };
  }

  test("wins if it went further, and is then kept", async () => {
    const runs = await wentOnElsewhere();
    runs.git("pull", "--ff-only", runs.clone);
    await goOn(runs.store, []);
    runs.git("reset", "--hard", "HEAD~");
    expect((await runs.events()).length).toBe(2);
  });

  test("is a refusal if both went on, until one is deleted", async () => {
    const runs = await wentOnElsewhere();
    await goOn(runs.store, [event(5)]);
    runs.git("reset", "--hard");
    runs.git("pull", "--ff-only", runs.clone);
    const refusal = await runs.store.open("r").catch((error) => error);
    expect(refusal).toMatchObject({ code: "RunDiverged", message: expect.stringContaining(runs.path("run-r")) });
    expect(await runs.store.list()).toEqual([{ runId: "r" }]);
    rmSync(runs.path("run-r"), { recursive: true });
    await goOn(runs.store, []);
    expect((await runs.events()).at(-1)).toEqual(event(5));
  });

  test("is a refusal if it was merged with conflicts", async () => {
    const runs = await wentOnElsewhere();
    await goOn(runs.store, [event(5)]);
    commit(runs.root, {});
    expect(() => runs.git("pull", "--no-rebase", runs.clone)).toThrow();
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "JournalDamaged" });
  });

  test("stops a live run that it has diverged from", async () => {
    const runs = await wentOnElsewhere();
    const writer = await runs.store.open("r");
    writer.append(event(5));
    await writer.flush(true);
    runs.git("reset", "--hard");
    runs.git("pull", "--ff-only", runs.clone);
    writer.append(event(6));
    await expect(writer.close()).rejects.toMatchObject({ code: "RunDiverged" });
  });
});

describe("beside a process that writes only to the tree", () => {
  test("its runs are kept as soon as any run is opened", async () => {
    const runs = repository();
    const writer = await runs.older.create({ runId: "r", startTime: START });
    writer.append(event(1, { big }));
    await writer.close();
    await runs.record([event(1)], { runId: "new" });
    runs.git("clean", "-fdx");
    expect(await runs.events()).toEqual([event(1, { big })]);
  });

  test("what it adds to a kept run is not lost", async () => {
    const runs = await committedOnce();
    await goOn(runs.older, [event(2)]);
    runs.git("reset", "--hard");
    await goOn(runs.store, [event(3)]);
    expect((await runs.events()).map(({ at }) => at)).toEqual([1, 2, 3]);
  });

  test("a run that it ends stays ended", async () => {
    const runs = await committedOnce();
    await goOn(runs.older, [event(2)], { status: "completed", archive: true });
    expect(await idsIn(runs.store)).toEqual([]);
    await runs.record([event(1)], { runId: "new" });
    runs.sh("git clean -fdx; git reset --hard");
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "RunEnded" });
  });

  test("its locks count, and messages pass both ways", async () => {
    const runs = await committedOnce();
    for (const [holding, other] of [
      [runs.older, runs.store],
      [runs.store, runs.older],
    ]) {
      const writer = await holding.open("r");
      await holding.locks.acquire(["db"], "r");
      await expect(other.open("r")).rejects.toMatchObject({ code: "RunLocked" });
      await expect(other.locks.acquire(["db"], "x")).rejects.toMatchObject({ code: "ResourceLocked" });
      await other.send("r", { type: "hello" });
      const received = [];
      await writer.receive(async (message) => void received.push(message));
      expect(received).toEqual([{ type: "hello" }]);
      await holding.locks.release("r");
      await writer.close();
    }
  });
});

describe("where runs are kept", () => {
  test("each project and each worktree has its own, and a worktree takes them along when it is moved", async () => {
    const runs = repository();
    const [first, moved, copy] = ["first", "moved", "copy"].map((name) => join(scratchFolder(), name));
    runs.git("worktree", "add", first);
    const roots = [runs.root, join(runs.root, "app"), first];
    for (const [at, root] of roots.entries()) {
      const writer = await storeAt(root).create({ runId: "r", startTime: START });
      writer.append(event(at));
      await writer.close();
    }
    for (const root of roots) rmSync(join(root, ".xe"), { recursive: true });
    cpSync(first, copy, { recursive: true });
    expect(await idsIn(storeAt(copy))).toEqual([]);
    runs.git("worktree", "move", first, moved);
    expect(await Promise.all([runs.root, roots[1], moved].map(eventsAt))).toEqual([[event(0)], [event(1)], [event(2)]]);
  });

  test("a repository that is moved or copied has them, and the copy goes its own way", async () => {
    const runs = await committedOnce();
    runs.sh("rm -rf .xe");
    const [moved, copy] = ["moved", "copy"].map((name) => join(scratchFolder(), name));
    cpSync(runs.root, copy, { recursive: true });
    renameSync(runs.root, moved);
    await goOn(storeAt(copy), [event(2)]);
    expect([(await eventsAt(copy)).length, (await eventsAt(moved)).length]).toEqual([2, 1]);
  });

  test.each([
    ["outside a repository", (runs) => runs.sh("rm -rf .git")],
    ["where the git folder cannot be written", (runs) => writeFileSync(join(runs.root, ".git", "catalyst"), "")],
  ])("%s a live run still outlasts the removal of its folder", async (_, prepare) => {
    const runs = repository();
    prepare(runs);
    await runs.record([event(1)]);
    const writer = await runs.store.open("r");
    runs.sh("rm -rf .xe");
    writer.append(event(2));
    await writer.close();
    expect(await runs.events()).toEqual([event(1), event(2)]);
  });

  test("a step may remove the repository, and make another", async () => {
    const runs = await committedOnce();
    const writer = await runs.store.open("r");
    runs.sh("rm -rf .git");
    writer.append(event(2));
    await writer.flush(true);
    expect(existsSync(join(runs.root, ".git"))).toBe(false);
    runs.git("init");
    writer.append(event(3));
    await writer.close();
    runs.git("clean", "-fdx");
    expect((await runs.events()).map(({ at }) => at)).toEqual([1, 2, 3]);
  });

  test("logs and attachments are kept too, and nothing but a mark stays once the run has ended", async () => {
    const runs = repository();
    const writer = await runs.store.create({ runId: "r", startTime: START });
    writer.append({ type: "start", at: 1, path: "a", log: "a" });
    writeFiles("/", { [`${writer.logFile("a")}.stdout.log`]: "printed" });
    writer.append({ type: "result", at: 2, path: "a" });
    await writer.close();
    runs.store.runFolder.attach("r", "note.json", "noted");
    runs.git("clean", "-fdx");
    const found = async () => [
      readFileSync(`${(await runs.store.read("r")).logFile("a")}.stdout.log`, "utf8"),
      runs.store.runFolder.attachment("r", "note.json"),
    ];
    expect(await found()).toEqual(["printed", "noted"]);
    await goOn(runs.store, [], { status: "completed", archive: true });
    expect(await found()).toEqual(["printed", "noted"]);
    expect(readdirSync(runs.store.runFolder.keptFolderFor("."), { recursive: true }).sort()).toEqual([
      "ended.txt",
      "locks",
    ]);
  });

  test("pruning removes a run whose folder was deleted, unless it is paused", async () => {
    const runs = repository();
    for (const status of ["failed", "paused"]) await runs.record([event(1)], { runId: status, state: { status } });
    expect(await runs.store.prune(0)).toBe(0);
    runs.sh("rm -rf .xe");
    expect([await runs.store.prune(1), await runs.store.prune(0), await idsIn(runs.store)]).toEqual([0, 1, ["paused"]]);
    await runs.record([event(2)], { runId: "failed" });
  });
});

describe("a run that is only a snapshot, as the original Catalyst saves it", () => {
  async function imported() {
    const runs = repository();
    const states = new StatePersistence(runs.runsDir);
    await states.save(stateOf("r", { status: "paused" }));
    await runs.record([event(1)], { runId: "other" });
    return { ...runs, states };
  }

  test("outlives a cleaning with what was saved last, and can be archived", async () => {
    const { states, sh, store } = await imported();
    await states.save(stateOf("r", { status: "completed", variables: { last: true } }));
    sh("git clean -fdx");
    expect((await states.load("r")).variables).toEqual({ last: true });
    expect((await store.read("r")).revision()).toBe("0");
    await states.archive("r");
    expect(await states.listActiveRuns()).toEqual(["other"]);
    expect((await states.load("r")).status).toBe("completed");
  });

  test("is not kept if it does not say when it began, and stops no other run", async () => {
    const runs = repository();
    await new StatePersistence(runs.runsDir).save(stateOf("r", { startTime: "some day" }));
    await runs.record([event(1)], { runId: "other" });
    runs.sh("git clean -fdx");
    expect(await idsIn(runs.store)).toEqual(["other"]);
  });
});

describe("a kept run that the first release has archived", () => {
  test.each(["completed", "cancelled", undefined])("as %s stays ended when it is opened", async (status) => {
    const runs = await committedOnce();
    const writer = await runs.older.open("r");
    writer.append(event(2));
    if (status) await writer.saveSnapshot(stateOf("r", { status }));
    else rmSync(runs.path("run-r.json"));
    await writer.close({ archive: true });
    await (await runs.store.open("r")).close();
    runs.sh("git clean -fdx; git reset --hard");
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "RunEnded" });
  });

  test("as failed is not taken for ended", async () => {
    const runs = await committedOnce();
    await goOn(runs.older, [event(2)], { status: "failed", archive: true });
    await (await runs.store.open("r")).close();
    runs.sh("git clean -fdx; git reset --hard");
    expect(await runs.events()).toHaveLength(1);
  });
});

test("pruning with `failed` takes a run that failed or was killed, in a repository or not, and frees its locks", async () => {
  for (const runs of [repository(), runsFolder()]) {
    await runs.record([event(1)], { runId: "failed", state: { status: "failed" } });
    await runs.record([event(1)], { runId: "stopped", state: { status: "interrupted" } });
    await runs.record([event(1)], { runId: "killed" });
    await runs.record([event(1)], { runId: "paused", state: { status: "paused" } });
    await runs.store.locks.acquire(["db"], "stopped");
    writeFiles(runs.path("artifacts"), { "failed/report": "", "paused/report": "" });
    const live = await runs.store.open("killed");

    expect([await runs.store.prune(0), await runs.store.prune(1, { failed: true })]).toEqual([0, 0]);
    expect(await runs.store.prune(0, { failed: true })).toBe(2);
    await live.close();
    expect(await runs.store.prune(0, { failed: true })).toBe(1);
    expect([await idsIn(runs.store), readdirSync(runs.path("artifacts"))]).toEqual([["paused"], ["paused"]]);
    await runs.store.locks.acquire(["db"], "paused");
  }
});

test("pruning leaves the artifacts of a newer run that has the id of an old one", async () => {
  const runs = runsFolder();
  await runs.record([event(1)], { runId: "new", startTime: START + 1, state: { status: "paused" } });
  await runs.record([event(1)], { state: {}, archive: true });
  cpSync(runs.path("run-new"), runs.path("run-r"), { recursive: true });
  writeFiles(runs.path("artifacts"), { "r/report": "" });
  expect(await runs.store.prune(0)).toBe(1);
  expect(existsSync(runs.path("artifacts/r/report"))).toBe(true);
});

test("whatever becomes of the tree between writes, a run has all its events", async () => {
  const moves = fc.array(fc.constantFrom("write", "write", "close", "save", "restore", "overwrite", "remove"), {
    minLength: 8,
    maxLength: 20,
  });
  const holds = async (steps) => {
    const runs = runsFolder();
    writeFiles(runs.root, { ".git/HEAD": "ref: refs/heads/main\n" });
    const [saved, written] = [join(runs.root, "saved"), [event(0)]];
    await runs.record(written);
    cpSync(runs.runsDir, saved, { recursive: true });
    let writer: RunWriter | undefined;
    for (const step of steps) {
      if (step === "write") {
        writer ??= await runs.store.open("r");
        written.push(event(written.length));
        writer.append(written.at(-1));
        await writer.flush(false);
      } else if (step === "close") writer = await writer?.close();
      else if (step === "save" && existsSync(runs.journal)) cpSync(runs.journal, join(saved, "run-r", "journal.jsonl"));
      else if (step === "overwrite" && existsSync(runs.journal))
        writeFileSync(runs.journal, readFileSync(join(saved, "run-r", "journal.jsonl")));
      else if (step === "restore" || step === "remove") rmSync(runs.runsDir, { recursive: true, force: true });
      if (step === "restore") cpSync(saved, runs.runsDir, { recursive: true });
      expect(await runs.events()).toEqual(written);
    }
    await writer?.close();
  };
  await fc.assert(fc.asyncProperty(moves, holds), { seed: 16, numRuns: 40 });
});
