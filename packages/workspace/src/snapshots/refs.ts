import { createHash, randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { CatalystError, invalidRunId, isRunId } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { syncFolder, syncObjects } from "./durable.js";
import { foldersOf, textOf } from "./names.js";
import { NO_HOOKS, type Repository } from "./repository.js";

const ALL_PROJECTS = "refs/catalyst/snapshots";
const TRIES = 3;
const DURABLY = [...NO_HOOKS, "-c", "core.fsync=reference", "-c", "core.logAllRefUpdates=false"];

/** Keeps trees and blobs alive for a run. The refs name no commit, so no log shows them. */
export async function keepAlive(repository: Repository, runId: string, ids: string[]): Promise<void> {
  const { git, commonDir } = repository;
  const folder = runRefs(repository, runId);
  syncObjects(join(commonDir, "objects"));
  for (let tries = 1; ; tries++) {
    // Rather than wait for a lock that a killed git may have left, another try takes another name.
    const suffix = tries === 1 ? "" : `-${randomUUID()}`;
    const input = [...new Set(ids)].map((id) => `update ${folder}/${id}${suffix}\0${id}\0\0`).join("");
    try {
      await git.bytes([...DURABLY, "update-ref", "-z", "--stdin"], { input });
      break;
    } catch (error) {
      if (tries === TRIES || !messageOf(error).includes("cannot lock ref")) throw error;
    }
  }
  for (const each of foldersOf(`${folder}/`)) syncFolder(join(commonDir, each));
}

export interface KeptObject {
  ref: string;
  runId: string;
  id: string;
  type: string;
}

/** What the project's runs keep alive in this repository, or what one of them does. */
export async function keptObjects(repository: Repository, runId?: string): Promise<KeptObject[]> {
  const project = projectRefs(repository);
  const format = "--format=%(refname) %(objectname) %(objecttype)";
  const lines = await repository.git.run(["for-each-ref", format, runId ? runRefs(repository, runId) : project]);
  return (lines.match(/.+/g) ?? []).map((line) => {
    const [ref = "", id = "", type = ""] = line.split(" ");
    return { ref, id, type, runId: runIdOf(ref.slice(project.length + 1, ref.lastIndexOf("/"))) };
  });
}

export async function dropRefs({ git }: Repository, refs: string[]): Promise<void> {
  if (refs.length === 0) return;
  await git.bytes([...NO_HOOKS, "update-ref", "--stdin"], { input: refs.map((ref) => `delete ${ref}\n`).join("") });
}

/** Tells the projects and worktrees of a repository apart, and stays the same when the whole checkout is moved. */
export function projectKey({ host, commonDir }: Repository): string {
  return createHash("sha256")
    .update(relative(commonDir, realpathSync(host.root)))
    .digest("hex")
    .slice(0, 16);
}

function projectRefs(repository: Repository): string {
  return `${ALL_PROJECTS}/${projectKey(repository)}`;
}

function runRefs(repository: Repository, runId: string): string {
  return `${projectRefs(repository)}/${refNameOf(runId)}`;
}

/** A run's id may have what a ref's name may not, differ from another only in case, or be too long for one folder. */
export function refNameOf(runId: string): string {
  if (!isRunId(runId)) throw new CatalystError(...invalidRunId(runId));
  const encoded = runId.replace(/[^a-z0-9_-]+/g, (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&"));
  return encoded.replace(/.{200}(?=.)/g, "$&+/");
}

export function runIdOf(refName: string): string {
  const bytes = refName
    .replaceAll("+/", "")
    .replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return textOf(bytes);
}
