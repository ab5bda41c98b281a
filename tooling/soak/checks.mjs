// What must hold of a run, judged by what its steps did and by the files, and never by its own journal.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Each call is `once` or `again`, its playbook's level and its path, and the values that it was given.
 * @type {(calls: string[], expected: string[], retried: string[]) => void}
 */
export function checkCalls(calls, expected, retried) {
  for (const call of calls) assert.ok(expected.includes(call), `A value changed: "${call}" is no call of a whole run.`);
  for (const call of expected) assert.ok(calls.includes(call), `"${call}" never ran.`);
  checkRepeats(calls, expected, retried);
}

/** @type {(calls: string[], expected: string[], retried: string[]) => void} */
export function checkRepeats(calls, expected, retried) {
  const asked = retried.map((step) => (step.startsWith("both/child/") ? step.replace("both/child", "1") : `0/${step}`));
  for (const call of new Set(calls.filter((line) => line.startsWith("once")))) {
    const ran = calls.filter((line) => line === call).length;
    const allowed = asked.filter((path) => path === pathOf(call)).length;
    assert.ok(ran <= 1 + allowed, `A repeat: "${call}" ran ${ran} times, with ${allowed} retries asked for.`);
  }
  // Neither a retry nor being idempotent excuses a step that runs after a later one has begun.
  for (const level of ["0/", "1/"]) {
    /** @type {(lines: string[]) => string[]} */
    const stagesOf = (lines) =>
      lines.map(pathOf).flatMap((path) => (path.startsWith(level) ? (path.split("/")[1] ?? []) : []));
    const order = [...new Set(stagesOf(expected))];
    for (const [at, stage] of stagesOf(calls).entries()) {
      const before = stagesOf(calls)[at - 1] ?? stage;
      assert.ok(order.indexOf(stage) >= order.indexOf(before), `A rewind: "${stage}" ran after "${before}".`);
    }
  }
}

/** Git's objects are compressed, but hold only what was in the tree when this looked. @type {(folder: string, secrets: string[]) => void} */
export function checkNoSecrets(folder, secrets) {
  for (const entry of unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== "objects") checkNoSecrets(path, secrets);
    const bytes = entry.isFile() ? unlessGone(() => readFileSync(path)) : undefined;
    for (const secret of secrets) assert.ok(!bytes?.includes(secret), `A secret on disk: "${secret}" is in ${path}.`);
  }
}

/** @type {(call: string) => string} */
function pathOf(call) {
  return call.split(" ")[1] ?? "";
}

/** A step that outlived its run may still be cleaning the tree. @type {<T>(read: () => T) => T | undefined} */
function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (Object(error).code === "ENOENT") return undefined;
    throw error;
  }
}
