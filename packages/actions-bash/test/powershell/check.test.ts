import { expect, test } from "vitest";
import { check } from "../step.js";

test.each([
  '$x = {{v}}\n$y = "echo $X"\nInvoke-Expression $y',
  '$x = @"\necho {{v}}\n"@\n$x | iex',
  "foreach ($x in {{v}}) {\n  [scriptblock]::Create($x).Invoke()\n}",
  "$ExecutionContext.InvokeCommand.ExpandString({{v}})",
  'pwsh -NoProfile -Command "echo {{v}}"',
  "cmd /c echo {{v}}",
  "node -e \"f(); g('{{v}}')\"",
  "{{v}} | bash",
  "Add-Type -TypeDefinition {{v}}",
])("%j gets a hint", async (script) => {
  expect(await check("powershell", script)).toMatchObject([
    { code: "ValueRunAsCode", severity: "warning", hint: true },
  ]);
});

test.each([
  "$x = {{v}}\nWrite-Output $x\nInvoke-Expression $xy",
  "node -e 'console.log(process.argv[1])' {{v}}",
  "$x = {{v}}\n# iex $x",
  "Add-Type -Path {{v}}",
])("%j gets none", async (script) => {
  expect(await check("powershell", script)).toEqual([]);
});
