import { tempProject, until } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("logs -f prints each byte once as it comes, also for a step that has yet to start, and ends with the run", async () => {
  const project = tempProject({
    "it.yaml": `name: it
steps:
  - {name: first, bash: "printf 'caf'; touch began; until test -e go; do sleep 0.05; done; echo é"}
  - {name: second, bash: printf done}`,
  });
  const run = project.start(["run", "it.yaml", "--run-id", "r"]);
  await until(() => project.exists("began"));
  const [all, later] = [[], ["second"]].map((step) => project.start(["logs", "r", ...step, "-f"]));
  await until(() => all.seen.stdout.includes("caf"));
  project.write("go", "");
  expect((await run.ended).code).toBe(0);
  expect((await all.ended).stdout).toMatch(/^── first running\ncafé\n── second \w+\ndone\n$/);
  expect(await later.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/^── second \w+\ndone\n$/) });
});
