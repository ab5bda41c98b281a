import { has } from "@catalyst/test-support";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "../step.js";

/** Each is an argument that gives the value between `a` and `z`. */
const PLACES = [
  '"a{{v}}z"',
  "'a{{v}}z'",
  "a{{v}}z",
  "('a' + {{v}} + 'z')",
  "\"a$('{{v}}')z\"",
  '@"\na{{v}}z\n"@',
  "@'\na{{v}}z\n'@",
  "-Text:a{{v}}z",
];
const NASTY = [
  "'",
  '"',
  "’",
  "“",
  "`",
  "$(New-Item ran)",
  "; New-Item ran",
  "\n",
  "\n'@\n",
  '\n"@\n',
  "$HOME",
  "-Force",
  " ",
  "é",
  "😀",
  "2024-01-02T03:04:05Z",
  "007",
  "\\",
  "@",
];

describe.skipIf(!has("pwsh"))("with a working pwsh", () => {
  test("any text arrives unchanged in every place, and nothing runs", async () => {
    const pwsh = project("powershell");
    const piece = fc.oneof(fc.constantFrom(...NASTY), fc.string({ unit: "binary", maxLength: 3 }));
    // PowerShell is slow to start, so one script takes all the samples.
    const random = fc.sample(fc.array(piece, { maxLength: 6 }), { seed: 11, numRuns: 25 });
    const samples = [...NASTY, "", ...random.map((pieces) => pieces.join("").replaceAll("\0", ""))];
    const show = "function Show($Text) { [Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($Text)) }";
    const calls = samples.flatMap((_text, index) =>
      PLACES.map((place) => `Show ${place.replace("{{v}}", `{{v.${index}}}`)}`),
    );

    const lines = (await pwsh.stdout([show, ...calls].join("\n"), { v: samples })).trimEnd().split("\n");

    expect(lines.map((line) => Buffer.from(line, "base64").toString())).toEqual(
      samples.flatMap((text) => PLACES.map(() => `a${text}z`)),
    );
    expect(pwsh.files()).toEqual([]);
  });

  test("a placeholder alone keeps its type, and authored text keeps its meaning", async () => {
    const script = `{{n}} + 1; {{half}} * 4; if (-not {{off}}) { 'off' }; {{list}}.Count; {{none}}.Count; $null -eq {{nothing}}
      printf '<%s>' {{list}} "{{list}}" {{name}}.txt --to={{name}} -o={{name}} {{name}}/x {{map}}; ''
      'it''s $HOME \`n "{{name}}"' # {{name}}
      'x' > {{name}}.log; [Console]::In.ReadToEnd().Length
      [pscustomobject]@{ Name = 'é' }`;
    const pwsh = project("powershell");
    const values = {
      n: 2,
      half: 0.5,
      off: false,
      list: ["a b", 1],
      none: [],
      nothing: null,
      name: "x y",
      map: { k: 1 },
    };
    expect((await pwsh.stdout(script, values)).trim().split(/\n+/)).toEqual([
      ...["3", "2", "off", "2", "0", "True"],
      '<a b><1><["a b",1]><x y.txt><--to=x y><-o=x y><x y/x><{"k":1}>',
      'it\'s $HOME `n "x y"',
      ...["0", "Name", "----", "é"],
    ]);
    expect(pwsh.files()).toEqual(["x y.log"]);
  });

  test.each([
    ["'out'; exit 7", {}, 7, "out"],
    ["sh -c 'exit 5'", {}, 5, "code 5"],
    ["throw 'broken'", {}, 1, "broken"],
    ["Get-Item missing", {}, 1, "Cannot find path"],
    ["Get-Item missing; New-Item ran", { strict: true }, 1, "Cannot find path"],
    ["sh -c 'exit 5'; New-Item ran", { strict: true }, 1, "5"],
    ["New-Item ran\nif ({{v}}", {}, 1, "Syntax error on line 2"],
    ['New-Item ran; "$${{ v }}"', {}, 1, "${{ v }} cannot be bound"],
  ])("%j with %j fails", async (script, config, exitCode, message) => {
    const pwsh = project("powershell");
    const { value, error } = await pwsh.run(script, { v: 1 }, config);
    expect([error?.code, value.exitCode]).toEqual(["PowerShellCommandFailed", exitCode]);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain("\x1b");
    expect(pwsh.files()).toEqual([]);
  });

  test("timeout and cwd have errors of their own", async () => {
    const pwsh = project("powershell");
    expect((await pwsh.run("Start-Sleep 60", {}, { timeout: 200 })).error.code).toBe("PowerShellTimeout");
    await expect(pwsh.run("1", {}, { cwd: "gone" })).rejects.toMatchObject({ code: "PowerShellInvalidCwd" });
  });
});
