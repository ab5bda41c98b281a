import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filesIn, repository } from "./fixture.js";

const RUNS = { numRuns: Number(process.env.PROPERTY_RUNS ?? 12), seed: Number(process.env.PROPERTY_SEED ?? 1) };

/** There are few, so that a file of one tree is often a folder or a link in another. One character is one byte. */
const part = fc.constantFrom("a", "a", "b", "a.b", "-n", ":(x)*", 'q"\t\n\\', "caf\xe9", "\xc3\xa9", " ");
const content = fc.oneof(
  fc.array(fc.constantFrom("one\n", "two\r\n", "three", "\n", "\xff"), { maxLength: 6 }).map((lines) => lines.join("")),
  fc.uint8Array({ maxLength: 8 }).map((bytes) => `\0${Buffer.from(bytes).toString("latin1")}`),
);
const entry = fc.oneof(
  { arbitrary: content.map((text) => `file ${text}`), weight: 3 },
  content.map((text) => `program ${text}`),
  fc.constantFrom("a", "..", "../b", "nowhere\xff").map((target) => `link ${target}`),
);
const path = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
const entries = fc.array(fc.tuple(path, entry), { maxLength: 8 });

type Files = Record<string, string>;

/** A later entry replaces whatever is in its way. */
function withEntries(files: Files, more: [string, string][]): Files {
  let all = Object.entries(files);
  for (const [name, value] of more)
    all = [
      ...all.filter(([other]) => !`${other}/`.startsWith(`${name}/`) && !name.startsWith(`${other}/`)),
      [name, value],
    ];
  return Object.fromEntries(all);
}

/** The second is an edit of the first. */
const twoStates = fc
  .tuple(entries, entries, fc.nat(255), fc.nat(255), fc.infiniteStream(entry))
  .map(([first, more, dropped, edited, values]) => {
    const before = withEntries({}, first);
    const rest = Object.entries(before).flatMap(([name, value], at) =>
      ((dropped & edited) >> at) & 1 ? [] : [[name, (edited >> at) & 1 ? values.next().value : value]],
    );
    return [before, withEntries(Object.fromEntries(rest), more)];
  });

function lay(root: string, files: Files) {
  const at = (name: string) => Buffer.from(`${root}/${name}`, "latin1");
  for (const name of readdirSync(root, "latin1")) if (name !== ".git") rmSync(at(name), { recursive: true });
  for (const [name, value] of Object.entries(files)) {
    const [kind, bytes] = [value.split(" ")[0], Buffer.from(value.slice(value.indexOf(" ") + 1), "latin1")];
    mkdirSync(at(name.slice(0, name.lastIndexOf("/") + 1)), { recursive: true });
    if (kind === "link") symlinkSync(bytes, at(name));
    else writeFileSync(at(name), bytes, { mode: kind === "program" ? 0o755 : 0o644 });
  }
}

async function laidRepository() {
  const app = await repository();
  async function treeOf(files: Files) {
    lay(app.root, files);
    return (await app.checkout.take("r")).tree;
  }
  return { ...app, treeOf };
}

test("any files come back exactly, however often they are put back, and the changes name what differs", async () => {
  const { checkout, root, git, treeOf } = await laidRepository();
  git("config", "core.autocrlf", "true");
  await fc.assert(
    fc.asyncProperty(twoStates, async ([before, after]) => {
      const [from, to] = [await treeOf(before), await treeOf(after)];
      git("add", "--all");
      for (const _ of ["once", "again"]) {
        await checkout.putFiles(to, from);
        expect(filesIn(root)).toEqual(before);
      }
      expect((await checkout.take("r")).tree).toBe(from);
      const differing = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
      expect((await checkout.changes(from, to)).map(({ path, status }) => [path, status])).toEqual(
        differing
          .sort()
          .map((name) => [
            Buffer.from(name, "latin1").toString(),
            !before[name] ? "added" : after[name] ? "modified" : "deleted",
          ]),
      );
    }),
    RUNS,
  );
});

test("git apply makes the second tree of the first and the patch, whatever the user's diff settings", async () => {
  const { checkout, root, base, git, sh, treeOf } = await laidRepository();
  for (const setting of ["diff.noprefix true", "diff.external false", "color.ui always", "diff.context 0"])
    git("config", ...setting.split(" "));
  await fc.assert(
    fc.asyncProperty(twoStates, async ([before, after]) => {
      const [to, from] = [await treeOf(after), await treeOf(before)];
      writeFileSync(join(base, "patch"), await checkout.patch(from, to));
      git("read-tree", from);
      sh("git apply --cached --allow-empty --whitespace=nowarn ../patch");
      expect([git("write-tree"), filesIn(root)]).toEqual([to, before]);
    }),
    RUNS,
  );
});

test("putting files back either spares a stranger's file, or refuses and changes nothing", async () => {
  const { checkout, root, treeOf } = await laidRepository();
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(twoStates, path, async ([before, after], name) => {
      const [from, to] = [await treeOf(before), await treeOf(after)];
      const present = withEntries(after, [[name, "file the stranger's"]]);
      lay(root, present);
      const refusal = await checkout.putFiles(to, from).catch((error) => error);
      outcomes.add(refusal?.code);
      if (refusal) expect([refusal.code, filesIn(root)]).toEqual(["FilesInTheWay", present]);
      else expect(filesIn(root)[name]).toBe("file the stranger's");
    }),
    { ...RUNS, numRuns: 2 * RUNS.numRuns },
  );
  expect(outcomes).toEqual(new Set([undefined, "FilesInTheWay"]));
});

test("changes to different folders merge in either order, and so do lines that are apart", async () => {
  const { checkout, treeOf } = await laidRepository();
  const within = (folder: string, files: Files) =>
    Object.fromEntries(Object.entries(files).map(([name, value]) => [`${folder}/${name}`, `${value}${folder}`]));
  const state = (left: Files, right: Files, first: string, last: string) =>
    treeOf({ ...within("left", left), ...within("right", right), both: `file ${first}\n2\n3\n4\n${last}\n` });
  await fc.assert(
    fc.asyncProperty(twoStates, twoStates, async ([left, newLeft], [right, newRight]) => {
      const base = await state(left, right, "1", "5");
      const [ours, theirs] = [await state(newLeft, right, "one", "5"), await state(left, newRight, "1", "five")];
      const tree = await state(newLeft, newRight, "one", "five");
      expect([await checkout.merge(base, ours, theirs), await checkout.merge(base, theirs, ours)]).toEqual([
        { tree },
        { tree },
      ]);
    }),
    RUNS,
  );
});

test("a change that is partly made already merges into the whole of it", async () => {
  const { checkout, treeOf } = await laidRepository();
  await fc.assert(
    fc.asyncProperty(twoStates, fc.nat(8), async ([before, after], written) => {
      // As after a crash: what goes is gone, and some of the rest is written.
      const kept = Object.fromEntries(Object.entries(before).filter(([name]) => after[name]));
      const partly = withEntries(kept, Object.entries(after).slice(0, written));
      const moved = "file a text that is long enough to be known again\n";
      const [base, ours] = [await treeOf({ ...before, here: moved }), await treeOf(partly)];
      const tree = await treeOf({ ...after, there: moved });
      expect(await checkout.merge(base, ours, tree, { partlyMade: true })).toEqual({ tree });
    }),
    RUNS,
  );
});
