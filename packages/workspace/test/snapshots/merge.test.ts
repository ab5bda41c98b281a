import { expect, test } from "vitest";
import { filesIn, repository } from "./fixture.js";

test("edits to different lines merge, and a clash names its paths and touches no file", async () => {
  const { checkout, root, sh, git } = await repository({
    "a b": "1\n2\n3\n4\n5\n",
    ".gitattributes": "* merge=union\n",
  });
  const base = (await checkout.take("r")).tree;
  const treeAfter = async (script: string) => {
    sh(`git checkout -q .; git clean -qfd; ${script}`);
    return (await checkout.take("r")).tree;
  };
  const ours = await treeAfter("sed -i s/1/one/ 'a b'; touch x");
  const theirs = await treeAfter("sed -i s/5/five/ 'a b'");
  const clashing = await treeAfter("sed -i s/1/uno/ 'a b'; mkdir x; echo y > x/y");
  const files = filesIn(root);
  const { tree } = (await checkout.merge(base, ours, theirs)) as { tree: string };
  await checkout.keep("r", tree);
  git("gc", "--prune=now");
  expect(git("show", `${tree}:a b`)).toBe("one\n2\n3\n4\nfive");
  expect(await checkout.merge(base, ours, clashing)).toEqual({ conflicts: ["a b", "x"] });
  expect(filesIn(root)).toEqual(files);
});
