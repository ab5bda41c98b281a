import { rm } from "node:fs/promises";
import { join } from "node:path";
import {
  type Host,
  isCatalystError,
  type JournalEvent,
  type Limits,
  PATH_PROTOCOLS,
  type PlaybookLoader,
  type ResourceLocks,
} from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import type { PlaybookEngine } from "@catalyst/engine";
import { ACTION_REGISTRY, type EffectReply, type EffectRequest } from "@catalyst/engine/internal";
import { Context } from "@temporalio/activity";
import { type BlobCodec, shelvedEvents } from "../blob-codec.js";
import { homeOf } from "../connection.js";
import { type Refusal, refusalOf, type SentPlaybook, sendable, type Workspace } from "../protocol.js";
import type { Cancellable } from "./cancellation.js";
import { BEAT, Receipt } from "./receipts.js";
import type { Reveal } from "./secret-codec.js";

/** What a worker works with: an engine, and the parts that it was wired from. */
export interface Bench {
  engine: PlaybookEngine;
  host: Host;
  loader: PlaybookLoader;
  limits: Limits;
}

export type Answered<T> = { value: T } | { refusal: Refusal };

export interface FileQuestion {
  path: string;
  read: boolean;
}

export interface Activities {
  workspace(): Promise<Workspace>;
  load(...args: Parameters<PlaybookLoader["load"]>): Promise<Answered<SentPlaybook>>;
  /** For each question: the text, or else whether the path exists. */
  files(questions: FileQuestion[]): Promise<Answered<(string | boolean)[]>>;
  /** The workflow gets the values in place of this result. */
  reveal(wanted: Reveal["catalystReveal"]): Promise<Reveal>;
  perform(request: EffectRequest): Promise<EffectReply>;
  acquire(...args: Parameters<ResourceLocks["acquire"]>): Promise<Answered<void>>;
  release: ResourceLocks["release"];
  /** Keeps a part of a journal, and gives its name. */
  shelve(events: JournalEvent[]): Promise<string>;
  unshelve(file: string): Promise<Answered<JournalEvent[]>>;
  tidy(runId: string): Promise<void>;
}

export function createActivities(
  { engine, host, loader, limits }: Bench,
  locks: ResourceLocks,
  cancellable: Cancellable,
  blobs: BlobCodec,
): Activities {
  const folderOf = (runId: string): string => join(homeOf(host.root), `run-${runId}`);
  const { performer } = engine;
  let workspace: Promise<Workspace> | undefined;

  const activities: Activities = {
    workspace() {
      workspace ??= describe(engine, host, limits);
      return workspace;
    },
    load: (reference, options) =>
      answer(async () => {
        const loaded = await loader.load(reference, options);
        // A grandchild is checked when it is reached, since a step may have yet to write it.
        return sendable(
          loaded,
          (await engine.validate(loaded)).filter(({ file }) => file === loaded.file),
        );
      }),
    files: (questions) =>
      answer(async () =>
        questions.map(({ path, read }) => (read ? host.files.readText(path) : undefined) ?? host.files.exists(path)),
      ),
    reveal: async (wanted) => ({
      catalystReveal: "env" in wanted ? { env: wanted.env.filter((name) => host.env[name]) } : wanted,
    }),
    perform(request) {
      const context = Context.current();
      const receipt = new Receipt(join(folderOf(request.runId), "receipts", request.attempt));
      const logFile = join(folderOf(request.runId), "logs", request.attempt.replace(/-(execute|recover)$/, ""));
      return context.info.attempt > 1
        ? receipt.settle(host)
        : cancellable(context, (signal) =>
            receipt.hold((onNote) => performer.perform(request, { signal, logFile, onNote })),
          );
    },
    acquire: (names, runId) => answer(() => locks.acquire(names, runId)),
    release: locks.release,
    shelve: async (events) => blobs.put(Buffer.from(stringifyJson(events))),
    unshelve: (file) => answer(() => shelvedEvents(blobs, file)),
    tidy: (runId) => rm(join(folderOf(runId), "receipts"), { recursive: true, force: true }),
  };
  return Object.fromEntries(
    Object.entries(activities).map(([name, activity]) => [name, withHeartbeat(activity)]),
  ) as unknown as Activities;
}

/** Heartbeats are how Temporal notices a lost worker, and how a cancellation gets here. */
function withHeartbeat(activity: (...args: never[]) => Promise<unknown>): typeof activity {
  return async (...args) => {
    const context = Context.current();
    const beat = setInterval(() => context.heartbeat(), BEAT / 2);
    try {
      return await activity(...args);
    } finally {
      clearInterval(beat);
    }
  };
}

/** A refusal is an answer. Any other error is for Temporal to try again. */
async function answer<T>(work: () => Promise<T>): Promise<Answered<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return { refusal: refusalOf(error) };
  }
}

async function describe(engine: PlaybookEngine, host: Host, limits: Limits): Promise<Workspace> {
  const actions: Workspace["actions"] = {};
  for (const [name, entry] of Object.entries(engine.actions)) {
    if (Object.hasOwn(ACTION_REGISTRY, name)) continue;
    const {
      load,
      validate: _validate,
      dependencies: _dependencies,
      hasCheck: _check,
      description: _description,
      ...metadata
    } = entry;
    const Action = await load().catch(() => undefined);
    actions[name] = { ...metadata, recovers: Action !== undefined && "recover" in (Action.prototype ?? Action) };
  }
  const folders = Object.fromEntries(PATH_PROTOCOLS.map((protocol) => [protocol, host.files.folderOf(protocol)]));
  const { root, platform, files } = host;
  return { root, platform, folders: folders as Workspace["folders"], home: files.home?.(), limits, actions };
}
