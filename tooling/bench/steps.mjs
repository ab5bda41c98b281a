// What one step costs, beside the least that does the same work, and beside other durable engines.
import { inside, medians, row, shown, within } from "./measure.mjs";
import { withPeers } from "./peers.mjs";

export async function measureEffects() {
  await withPeers((peers) => {
    const [effect = 0, append = 0, together = 0, ...others] = medians(
      5,
      () => inside("effect", 5000),
      () => inside("append", 5000),
      () => inside("effects", 5000),
      ...peers.map(({ stepTime }) => stepTime),
    );
    const work = "An in-process step that is on disk before it runs, 5,000 in a row";
    row(work, shown(effect), `An append and \`fdatasync\`, ${shown(append)}`, within(effect, append, 1.6));
    for (const [at, { name }] of peers.entries()) {
      const peer = others[at] ?? Number.NaN;
      const verdict = `${(peer / effect).toFixed(1)} times faster`;
      row(`That step beside ${name}`, "", `The same 5,000, ${shown(peer)}`, [verdict, peer > effect]);
    }
    row("That step, 64 at a time", shown(together), "In a row", [
      `${(effect / together).toFixed(1)} times faster; at least 4`,
      effect / together >= 4,
    ]);
  });
}

export function measureVar() {
  const [step = 0] = medians(3, () => inside("var", 10_000));
  row("A `var` step, which is journaled but not synced, 10,000 in a row", shown(step));
}

export function measureBash() {
  const [step = 0, bare = 0, together = 0, bareTogether = 0] = medians(
    3,
    () => inside("bash", 1000),
    () => inside("spawn", 1000),
    () => inside("bashes", 1000),
    () => inside("spawns", 1000),
  );
  const work = "A synced `bash` step that runs `true`, 1,000 in a row";
  row(work, shown(step), `\`spawn\` and \`fdatasync\`, ${shown(bare)}`, within(step, bare, 1.25));
  const baseline = `A bare \`spawn\`, 8 at a time, ${shown(bareTogether)}`;
  row("That step, 8 at a time", shown(together), baseline, within(together, bareTogether, 1.3));
}

export function measureFiles() {
  const [step = 0, bare = 0] = medians(
    5,
    () => inside("file-write", 1000),
    () => inside("rename", 1000),
  );
  const baseline = `A synced write and rename, ${shown(bare)}`;
  row("A `file-write` step, 1,000 in a row", shown(step), baseline, within(step, bare, 1.5));
}
