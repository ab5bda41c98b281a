import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { check, IS_BASH_3 } from "../step.js";

test.each(["echo 'open", "if true; then echo", "echo a; fi", "make &&", "echo $(if)", "done", "echo (a)"])(
  "%j is a syntax error, as it is to bash",
  async (script) => {
    // Bash 3.2 reads a substitution only when it runs it.
    if (!IS_BASH_3) expect(spawnSync("bash", ["-n", "-c", script]).status).not.toBe(0);
    expect(await check("bash", script)).toMatchObject([{ code: "BashSyntaxError", severity: "error" }]);
  },
);

test("a syntax error is placed in the part that holds it", async () => {
  expect(await check("bash", "echo {{a}}\necho 'open")).toMatchObject([{ at: ["code"], part: 2, offset: 6 }]);
});

test.each([
  "make build",
  "echo {{a}} '{{b}}' > temp://out",
  "shopt -s extglob\nls !(a|b)",
  "cat <<END\nno end",
  "case {{a}} in (x) ;; esac # {{b}}",
  "sh -c 'echo \"$1\"' sh {{a}}",
  "ssh -i {{key}} {{host}} uptime",
  "xe://scripts/build.sh {{a}}",
  'eval "$(tool env {{name}})"',
  "false && echo `if`",
  "",
])("%j passes", async (script) => {
  expect(await check("bash", script)).toEqual([]);
});

test.each([
  ["${{ raw(start) }} echo; fi", "RawValue"],
  ["eval echo {{a}}", "ValueRunAsCode"],
  ["sudo bash -ec 'echo {{a}}'", "ValueRunAsCode"],
  ["ssh -p 22 web ls {{a}}", "ValueRunAsCode"],
  ["bash <<'END'\necho {{a}}\nEND", "ValueRunAsCode"],
  ["trap 'rm {{a}}' EXIT", "ValueRunAsCode"],
  ["{{tool}} version", "ValueAsCommand"],
  ["echo hi\nexit 0\n(( ' payload", "BashSyntaxError"],
])("%j only warns, of %s", async (script, code) => {
  expect(await check("bash", script)).toMatchObject([{ code, severity: "warning" }]);
});

test.each(["{{name}}=1", "for {{name}} in a; do :; done", "cat <<{{name}}\n", "echo ${a{{name}}}"])(
  "no value can stand in %j",
  async (script) => {
    expect(await check("bash", script)).toMatchObject([{ code: "BashInvalidPlaceholder", severity: "error" }]);
  },
);

test("powershell warns of raw() and of Invoke-Expression", async () => {
  const problems = await check("powershell", "echo {{a}}\nInvoke-Expression {{b}}\n${{ raw(c) }}");
  expect(problems).toMatchObject([
    { code: "ValueRunAsCode", part: 3 },
    { code: "RawValue", part: 5 },
  ]);
});
