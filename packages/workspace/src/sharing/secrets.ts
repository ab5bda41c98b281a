import type { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";

/**
 * Tests whether what one tree adds to another must stay in this clone. Only a walk knows the values of a run's own
 * secrets, so with any of them every new or changed file is suspect.
 */
export async function secretTest(
  { store, knownSecrets }: WorkspaceOptions,
  runId: string,
): Promise<(git: Git, from: string, to: string) => Promise<boolean>> {
  let hasSecrets = false;
  for (const { type } of (await store.read(runId)).events()) hasSecrets ||= type === "secret";
  const masker = knownSecrets();
  return async (git, from, to) => {
    const patch = (...flags: string[]): Promise<string> =>
      git.output(["diff-tree", "-r", "--patch", "--diff-filter=d", ...flags, from, to]);
    try {
      if (hasSecrets) return (await patch()) !== "";
      const text = await patch();
      // Bytes that are not UTF-8 come back as U+FFFD, and could hide a secret in another encoding.
      if (text.includes("\uFFFD")) return true;
      // Without its zero bytes, a token in UTF-16 reads as it does in UTF-8.
      return masker.find(/^Binary files /m.test(text) ? (await patch("--text")).replaceAll("\0", "") : text).length > 0;
    } catch {
      // A patch that is too long cannot be searched.
      return true;
    }
  };
}
