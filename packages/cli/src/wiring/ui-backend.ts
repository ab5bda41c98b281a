import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { diffSince } from "@catalyst/actions-git/internal";
import { messageOf } from "@catalyst/definition/kit";
import type { ExecutionResult, SessionOptions } from "@catalyst/engine";
import type { Backend } from "@catalyst/ui/internal";
import type { Catalyst } from "../catalyst.js";
import { gitOf } from "../git/checkout.js";
import { withRun } from "../git/with-run.js";
import { stderr } from "../terminal/io.js";

const ENDED_RUNS_LISTED = 100;

/** The project as the page sees it. Runs that it starts are walked in this process, and kept in `walks` meanwhile. */
export function backendOf(catalyst: Catalyst, signal: AbortSignal, walks: Set<Promise<unknown>>): Backend {
  const { root, loader, store } = catalyst;

  /** Settles as soon as the run is under way, or has been refused. */
  const begin = (walk: (options: SessionOptions) => Promise<ExecutionResult>): Promise<string> =>
    new Promise((resolve, reject) => {
      let begun = false;
      const onEvent: SessionOptions["onEvent"] = (event) => {
        if (event.type !== "run-start") return;
        begun = true;
        resolve(event.runId);
      };
      const walking = walk({ signal, onEvent }).then(
        ({ runId }) => resolve(runId),
        (error: unknown) => (begun ? stderr.line(messageOf(error)) : reject(error)),
      );
      walks.add(walking);
      void walking.finally(() => walks.delete(walking));
    });
  const goOn = (runId: string, walk: (options: SessionOptions) => Promise<ExecutionResult>): Promise<string> =>
    begin((options) => withRun(catalyst, runId, {}, () => walk(options)));

  return {
    root,
    runs: () => catalyst.runs({ archived: ENDED_RUNS_LISTED }),
    report: (runId, options) => catalyst.report(runId, options),
    version: async (runId) => {
      const journal = join((await store.read(runId)).logFile("any") ?? "", "../../journal.jsonl");
      return `${statSync(journal, { throwIfNoEntry: false })?.size}-${(await store.holder(runId))?.pid}`;
    },
    playbooks: async () => {
      const own = new Set(loader.list({ own: true }).map(({ name }) => name));
      const ownFirst = loader.list().sort((a, b) => Number(own.has(b.name)) - Number(own.has(a.name)));
      const loaded = await Promise.all(
        ownFirst.map(async ({ name, path }) => ({ name, found: await loader.load(path).catch(() => undefined) })),
      );
      return loaded.map(({ name, found }) => ({
        name,
        description: found?.playbook.description,
        inputs: found?.playbook.inputs ?? [],
      }));
    },
    diff: async (cwd, since) => {
      const git = gitOf(catalyst, cwd);
      if (!existsSync(git.cwd) || !catalyst.host.findProgram("git") || !(await git.commitOf("HEAD"))) return undefined;
      const before = await git.run([
        "rev-list",
        "-1",
        "--first-parent",
        `--before=@${Math.floor(since / 1000)}`,
        "HEAD",
      ]);
      return (await diffSince(git, before || "HEAD", ["."])).patch;
    },
    start: (name, inputs, autonomous) =>
      begin((options) =>
        catalyst.run(name, inputs, { ...options, executionMode: autonomous ? "autonomous" : "manual" }),
      ),
    answer: (runId, answer) => goOn(runId, (options) => catalyst.answer(runId, { ...options, ...answer })),
    resume: (runId, how) => goOn(runId, (options) => catalyst.resume(runId, { ...options, ...how })),
    cancel: (runId) => goOn(runId, (options) => catalyst.cancel(runId, options)),
  };
}
