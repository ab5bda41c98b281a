import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { cleanEnv, REPOSITORY, scratchFolder, tempProject } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { HERE, releases } from "./play.mjs";

/** Another built checkout, to see that a new program here also holds for the release. */
const PACKAGES = join(process.env.CATALYST_CHECKOUT ?? REPOSITORY, "packages");
const TSC = join(REPOSITORY, "node_modules/typescript/bin/tsc");

function link(target: string, path: string) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

function node(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env: cleanEnv(), encoding: "utf8" });
  return { status, output: stdout + stderr };
}

test("programs that were written against the release compile and run", () => {
  const folder = scratchFolder({ "package.json": '{"type": "module"}' });
  cpSync(join(HERE, "programs"), folder, { recursive: true });
  link(PACKAGES, join(folder, "node_modules/@catalyst"));
  link(join(REPOSITORY, "node_modules/@types"), join(folder, "node_modules/@types"));
  const programs = readdirSync(join(HERE, "programs"));

  const flags = "--strict --skipLibCheck --module nodenext --target es2023 --types node".split(" ");
  expect(node(folder, TSC, ...programs, ...flags)).toEqual({ status: 0, output: "" });
  for (const program of programs)
    expect(node(folder, program.replace(/ts$/, "js")), program).toEqual({ status: 0, output: "only this\n" });
});

describe.each(releases())("the action package that %s starts, with the definition of that release,", (release) => {
  function unpack(archive: string, folder: string) {
    mkdirSync(folder, { recursive: true });
    execFileSync("tar", ["-xzf", join(HERE, release, "packages", archive), "-C", folder]);
  }

  function projectWith(archive: string) {
    const project = tempProject({
      ".xe/config.yaml": "actions: [greeter]",
      "it.yaml":
        "name: it\nsteps: [{name: a, greet: you}, {try: [greet: ' '], catch: [{code: NobodyToGreet, steps: [return: '{{a}}']}]}]",
      "typo.yaml": "name: it\nsteps: [greet: {woh: you}]",
    });
    const greeter = project.path("node_modules/greeter");
    unpack(archive, greeter);
    unpack("definition.tgz", join(greeter, "node_modules/@catalyst/definition"));
    return { ...project, greeter };
  }

  async function expectGreeting(project) {
    expect((await project.catalyst("run", "it.yaml", "--json")).json.outputs).toEqual({ result: "Hello, you!" });
    expect((await project.catalyst("validate", "typo.yaml")).output).toContain('Did you mean "who"?');
  }

  test("runs as it was built then", () => expectGreeting(projectWith("built-scaffold.tgz")));

  test("builds with the newest registry, and runs", async () => {
    const { greeter, ...project } = projectWith("scaffold.tgz");
    const { bin } = JSON.parse(readFileSync(join(PACKAGES, "registry/package.json"), "utf8"));
    expect(node(greeter, join(PACKAGES, "registry", bin["catalyst-registry"]))).toMatchObject({ status: 0 });
    expect(node(greeter, TSC)).toEqual({ status: 0, output: "" });
    await expectGreeting(project);
  });
});
