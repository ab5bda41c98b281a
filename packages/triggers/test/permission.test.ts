import { REPOSITORY } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

test("a project's own action makes the same check, and a misspelt permission lets nobody in", async () => {
  const project = await hostedProject({
    ".xe/actions/guarded.mjs": `
      import { repositoryAccess } from "${REPOSITORY}/packages/actions-github/dist/index.js";
      import { executeIfAllowed } from "${REPOSITORY}/packages/cli/dist/index.js";
      export default {
        async execute({ login, permission }, context) {
          const access = await repositoryAccess(context);
          return executeIfAllowed(access, login, { permission }, async () => ({ value: access.fullName }));
        },
      };`,
  });
  const outcome = async (login, permission) => {
    project.write(
      "it.yaml",
      `name: it\nsteps: [{name: a, guarded: {login: ${login}, permission: ${permission}}}, return: "{{a}}"]`,
    );
    const { json } = await project.catalyst("run", "it.yaml", "--json");
    return json.error?.code ?? json.outputs.result;
  };
  expect(await outcome("maintainer", "write")).toBe("acme/app");
  expect(await outcome("stranger", "write")).toBe("NotAllowed");
  expect(await outcome("stranger", "push")).toBe("InvalidConfig");
});
