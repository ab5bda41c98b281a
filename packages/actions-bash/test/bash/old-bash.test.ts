import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { IS_BASH_3, project } from "../step.js";

// These hold on every bash, and are at stake on 3.2. Put that first on the PATH to try it.

test.each([
  "[[ a = b ]]",
  "(( 0 ))",
  "(exit 1)",
  "true && [[ {{v}} = b ]]",
  "{ [[ a = b ]]; }",
  "[[ a = b ]] > /dev/null",
  "f() [[ a = b ]]; f",
  "for x in a; do [[ $x = b ]]; echo in; done",
  "( [[ a = b ]]; echo in )",
  "case a in (a) (( 0 ));; esac",
])("strict stops at %s", async (script) => {
  const { value } = await project("bash").run(`${script}\necho on`, { v: "a" }, { strict: true });
  expect(value).toEqual({ stdout: "", stderr: "", exitCode: 1 });
});

test.each([
  "[[ a = b ]] && echo no",
  "! [[ a = a ]]",
  "if [[ a = b ]]; then echo no; elif (( 0 )); then echo no; fi",
  "i=0; while (( i < 2 )); do i=$((i + 1)); done",
  "false && [[ a = a ]]",
  "(exit 1) || true",
  "(cat <<'E') > /dev/null\n[[ {{v}} ]]\nE",
  "x=$([[ a = b ]]; echo)",
  "[[ ab =~ (b) ]]; [ ${BASH_REMATCH[1]} = b ]",
  "set +e; (exit 3); [ $? = 3 ]",
])("strict goes on after %s", async (script) => {
  expect(await project("bash").stdout(`${script}\necho on`, { v: "a" }, { strict: true })).toBe("on\n");
});

test("a value in a replacement gains no quotes, and one in a pattern is still literal", async () => {
  const bash = project("bash");
  const script = [
    "x=abc; y=${x/b/{{v}}}",
    'printf "%s|" "$y" "${x/b/{{v}}}" "${x/b/${nope:-{{v}}}}" "${nope:-${x//b/{{v}}}}" "${y/a{{v}}/-}"',
    "cat <<E\n${x/b/{{v}}}\nE",
  ].join("\n");
  const text = fc.string({ unit: fc.constantFrom(..."\"'\\&*/ $}x"), maxLength: 6 });
  const property = fc.asyncProperty(text, async (v) => {
    expect(await bash.stdout(script, { v })).toBe(`${`a${v}c|`.repeat(4)}-c|a${v}c\n`);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test("a key of an associative array never runs, also where bash has none", async () => {
  const bash = project("bash");
  const { value } = await bash.run("declare -A m; k={{v}}; m[$k]=1; echo ${#m[@]}", { v: "a[$(touch ran)]" });
  expect(value).toMatchObject(IS_BASH_3 ? { stderr: expect.stringContaining("needs bash 4") } : { stdout: "1\n" });
  expect(bash.files()).toEqual([]);
});

test("an empty list is no word under set -u", async () => {
  const script = "set -u; set -- {{none}} {{one}} {{none}}; for x in {{none}}; do echo no; done; echo $#";
  expect(await project("bash").stdout(script, { none: [], one: [""] })).toBe("1\n");
});

test("a bash that inherits no descriptor 3, as on Windows, runs the script with its values", async () => {
  const bash = project("bash");
  const real = execFileSync("sh", ["-c", "command -v bash"], { encoding: "utf8" }).trim();
  await bash.stdout(`printf '#!/bin/sh\\nexec 3<&-\\necho wrapped\\nexec ${real} "$@"\\n' > bash; chmod +x bash`);
  const env = { PATH: `${bash.root}:${process.env.PATH}` };
  expect(await bash.stdout("cat; echo {{v}}", { v: "é" }, { env })).toBe("wrapped\né\n");
});
