import { commit, git } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

test("playbooks are not read from a pull request's checkout, even after a step switches to it", async () => {
  const parent =
    "name: parent\ntriggers: [{event: issues}]\nsteps:\n  - git-branch: pull\n  - playbook: child\n  - playbook: ./ci/extra.yaml";
  const says = (text) => `name: says\nsteps: [{bash: 'echo ${text} >> "$HOME/ran"'}]`;
  const project = await hostedProject({
    ".xe/playbooks/parent.yaml": parent,
    ".xe/playbooks/child.yaml": says("reviewed"),
    "ci/extra.yaml": says("extra"),
  });
  git(project.root, "checkout", "-b", "pull");
  commit(project.root, {
    ".xe/playbooks/child.yaml": says("unreviewed"),
    "ci/extra.yaml": says("unreviewed"),
    ".xe/actions/a.js": "throw new Error('loaded')",
  });
  git(project.root, "push", "origin", "pull");
  const event = project.event("issues", "opened");

  expect(await project.trigger(event, { cwd: "." })).toMatchObject({
    code: 2,
    json: { error: { code: "UntrustedCheckout" } },
  });
  expect((await project.trigger(event)).json.runs[0].error.code).toBe("UntrustedCheckout");
  expect(project.lines("../home/ran")).toEqual(["reviewed"]);
});
