import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { type Masker, type RunReport, textOf } from "@catalyst/definition";
import { isRecord, messageOf } from "@catalyst/definition/kit";
import { type Excerpt, readInside } from "./project-files.js";
import type { PageServices } from "./services.js";
import { configOf } from "./views.js";

export interface Review {
  documents: Excerpt[];
  diff?: string;
  /** Why the diff is not all there, or a secret may show. */
  note?: string;
}

interface Masking {
  masker: Masker;
  /** The run's secrets that this process has no value of. */
  unknown: string[];
}

const DOCUMENT = /\.(md|markdown|txt)$/i;
const MOST_DOCUMENTS = 12;
const LONGEST = 400_000;

/**
 * What a person should read before answering: the documents that the question names, then those that the run wrote.
 * The `version` has two parts: of those documents, and of all that is shown, which other runs may be changing too.
 */
export async function reviewOf(
  { root, actions, workspace, diffOf }: PageServices,
  report: RunReport,
  step: string,
  masking: Masking,
): Promise<Review & { version: string }> {
  const { masker } = masking;
  const wait = report.waits.find((other) => other.step === step);
  const notes: string[] = [];
  const noDiff = (error: unknown): undefined => void notes.push(`There is no diff. ${messageOf(error)}`);
  const own = await workspace.changesOf?.(report, step).catch(noDiff);
  const cwd = resolve(root, own?.folder ?? report.cwd ?? ".");
  // Before a repository's first commit, only the run's own snapshots can tell what has changed.
  const bySnapshots = (): Promise<string | undefined> =>
    diffOf(report, step).then(
      ({ patch }) => Buffer.from(patch).toString(),
      // A run has notes only in a repository. Outside one, nobody expects a diff.
      (error: unknown) => report.notes && noDiff(error),
    );
  const diff =
    own?.patch ?? (await workspace.patchSince(report.startTime, cwd).then((patch) => patch ?? bySnapshots(), noDiff));

  const asked = `${wait?.message} ${wait?.context ?? ""}`;
  const named = [...asked.split(/[`"]/), ...asked.split(/[\s`"'()[\]<>,;*]+/)].map((word) =>
    word.replace(/[.:?!]+$/, ""),
  );
  const config = configOf(report);
  const written = report.steps.toReversed().flatMap((other) => {
    const own = other.effect && other.status === "completed" ? config(other) : undefined;
    const isOutput = !actions[other.action]?.readOnly || other.path.includes("/gates/");
    return isRecord(own) ? [isOutput ? own.path : [], own.outputs ?? []].flat().map(textOf) : [];
  });
  const changed = Array.from(diff?.matchAll(/^\+\+\+ b\/(.+?)\t?$/gm) ?? [], ([, path = ""]) => path);

  const documents = new Map<string, Excerpt>();
  const subjects = new Set([...named, ...written]);
  const ofQuestion: Excerpt[] = [];
  for (const name of new Set([...subjects, ...changed].filter((candidate) => DOCUMENT.test(candidate)))) {
    const found =
      readInside(root, resolve(cwd, name), LONGEST, "start") ?? readInside(root, resolve(root, name), LONGEST, "start");
    // The name may be a link to something that is no document, such as `.env`.
    if (!found || !DOCUMENT.test(found.path) || documents.has(found.path)) continue;
    documents.set(found.path, masked(found, masker));
    if (subjects.has(name)) ofQuestion.push(documents.get(found.path) as Excerpt);
    if (documents.size === MOST_DOCUMENTS) break;
  }
  const shown = maskedPatch(diff ?? "", masking);
  const read = [...documents.values()];
  const hashOf = (data: unknown): string =>
    createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 16);
  return {
    documents: read,
    diff: shown.diff,
    note: masker.mask([...notes, ...shown.notes].join(" ")) || undefined,
    version: `${hashOf(ofQuestion)}.${hashOf([read, shown.diff])}`,
  };
}

/** `notes` say why it is not all there, or a secret may show. */
export function maskedPatch(patch: string, { masker, unknown }: Masking): { diff?: string; notes: string[] } {
  const notes: string[] = [];
  // Git heads a hunk with the start of an earlier line, which may be the start of a secret.
  const shown = masker.mask(patch.replace(/^(@@ [-+,\d ]+ @@).*/gm, "$1"));
  if (shown.length > LONGEST) notes.push(`Only the first ${LONGEST / 1000} KB of the diff is shown.`);
  if (unknown.length > 0)
    notes.push(`Not masked here, since this server was started without them: ${unknown.join(", ")}.`);
  return { diff: shown.slice(0, LONGEST) || undefined, notes };
}

/** Where the text was cut, whatever could be the start of a secret is left off. */
function masked({ path, text, cut }: Excerpt, masker: Masker): Excerpt {
  const whole = cut ? Buffer.from(masker.stream().push(Buffer.from(text.replace(/\uFFFD+$/, "")))).toString() : text;
  return { path: masker.mask(path), text: masker.mask(whole), cut };
}
