import fc from "fast-check";
import { expect, test } from "vitest";
import { IS_BASH_3, project, runsHere } from "../step.js";

/** Each prints the value between angle brackets. */
const PLACES = [
  "printf '<%s>' {{v}}",
  "printf %s \\<{{v}}\\>",
  'printf %s "<{{v}}>"',
  "printf %s '<{{v}}>'",
  "printf %s $'\\x3c{{v}}\\x3e'",
  'printf %s $"<{{v}}>"',
  "printf %s \"$(printf '<%s>' {{v}})\"",
  'printf %s "$(printf %s "<{{v}}>")"',
  "printf %s \"`printf '<%s>' {{v}}`\"",
  "printf %s \"`printf %s '<{{v}}>'`\"",
  "x={{v}}; printf '<%s>' \"$x\"",
  "export y={{v}}; printf '<%s>' \"$y\"",
  "f() { local z={{v}}; printf '<%s>' \"$z\"; }; f",
  "list=(a {{v}}); printf '<%s>' \"${list[1]}\"",
  "for item in {{v}}; do printf '<%s>' \"$item\"; done",
  "printf '<%s>' \"${unset:-{{v}}}\"",
  "printf '<%s>' ${unset:-{{v}}}",
  "printf '<%s>' ${unset:-'{{v}}'}",
  "dot=.; printf '<%s>' \"${dot/./{{v}}}\"",
  "both=[{{v}}]{{v}}; printf '<%s>' \"${both#\\[{{v}}]}\"",
  "printf '<%s>' \"$unset{{v}}\"",
  "declare -A map; map[k{{v}}]={{v}}; printf '<%s>' \"${map[k{{v}}]}\"",
  "case {{v}} in x{{v}}) ;; {{v}}) printf '<%s>' {{v}};; esac",
  "[[ {{v}} == {{v}} && a{{v}} =~ ^a{{v}}$ ]] && printf '<%s>' {{v}}",
  "cat <(printf '<%s>' {{v}})",
  'printf %s "$(cat <<< \\<{{v}}\\>)"',
  'printf %s "$(cat <<END\n<{{v}}>\nEND\n)"',
  'printf %s "$(cat <<END\n<${unset:-{{v}}}>\nEND\n)"',
  "printf %s \"$(cat <<'END'\n<{{v}}>\nEND\n)\"",
  'printf %s "$(cat <<-"END"\n\t<{{v}}>\n\tEND\n)"',
  "printf '<%s>' {{v}} # it's {{v}}",
].filter(runsHere);

const NASTY = [
  "'",
  '"',
  "`touch ran`",
  "$(touch ran)",
  "a[$(touch ran)]",
  "; touch ran",
  "\n",
  "\nEND\n",
  "\\",
  "\\n",
  "$HOME",
  "*",
  "-n",
  " ",
  "\t",
  "\r",
  "&",
  "!",
  "~",
  "{a,b}",
  "{{v}}",
  "#",
  "é",
  "😀",
  // Bash 3.2 matches no regular expression that holds this.
  IS_BASH_3 ? "\x02" : "\x01",
  "\x7f",
  "__catalyst_0_",
  "%s",
  ")",
  "]",
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...NASTY), fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 8 })
  .map((pieces) => pieces.join("").replaceAll("\0", ""));

test.each(PLACES)("the same bytes arrive in %j", async (script) => {
  const bash = project("bash");
  const v = NASTY.join("");
  expect(await bash.stdout(script, { v })).toBe(`<${v}>`);
  expect(bash.files()).toEqual([]);
});

test("any text arrives unchanged in every place, in any locale, and nothing runs", async () => {
  const bash = project("bash");
  const property = fc.asyncProperty(
    text,
    fc.shuffledSubarray(PLACES, { minLength: 1 }),
    fc.constantFrom("C", "C.UTF-8"),
    async (v, places, LC_ALL) => {
      expect(await bash.stdout(places.join("\n"), { v }, { env: { LC_ALL } })).toBe(`<${v}>`.repeat(places.length));
      expect(bash.files()).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("long text and the items of a list arrive unchanged too", async () => {
  const bash = project("bash");
  const property = fc.asyncProperty(fc.array(text), async (list) => {
    const long = list.join("").repeat(100);
    const printed = await bash.stdout("printf '%s\\0' {{long}} {{list}} ${{ long }}", { long, list });
    expect(printed.split("\0")).toEqual([long, ...list, long, ""]);
  });
  await fc.assert(property, { seed: 8, numRuns: 30, examples: [[NASTY]] });
});

test("the authored text of a quoted here-document stays as written", async () => {
  const body = "$HOME `touch ran` $(touch ran) \\ \\\\ \\$ \"'\\\n";
  const script = `cat <<'A'; cat <<\\B\n${body}{{v}}\nA\n$x {{v}}\nB\necho done`;
  expect(await project("bash").stdout(script, { v: "A" })).toBe(`${body}A\n$x A\ndone\n`);
});

test("a dollar sign or a backslash just before a placeholder stays as text", async () => {
  const script = 'printf \'%s\\n\' $${{ v }} "$${{ v }}" "\\$${{ v }}" \\${{ v }} "\\${{ v }}" \'$${{ v }}\'';
  expect(await project("bash").stdout(script, { v: "5 *" })).toBe("$5 *\n$5 *\n$5 *\n\\5 *\n\\5 *\n$5 *\n");
});

test("a bare list is one word for each item, and JSON anywhere else", async () => {
  const values = { list: ["a b", "", 3, { k: 1 }], none: [], command: ["printf", "<%s>"] };
  const script =
    'set -u; {{command}} {{list}} {{none}} "{{none}}" x{{none}}; all=({{list}}); one={{none}}; echo ${#all[@]} $one';
  expect(await project("bash").stdout(script, values)).toBe('<a b><><3><{"k":1}><[]><x[]>4 []\n');
});

test("a protocol path is one word, whatever its folder is called", async () => {
  const script = "printf '<%s>' temp://a.txt temp://logs/{{name}} \"{{temp://b}}\"";
  expect(await project("bash").stdout(script, { folder: "/my $files", name: "x y" })).toBe(
    "</my $files/a.txt></my $files/logs/x y></my $files/b>",
  );
});

test("raw() splices code, around which values are still bound", async () => {
  expect(await project("bash").stdout("${{ raw(start) }}{{v}}'", { start: "echo a  b '", v: "c  '" })).toBe(
    "a b c  '\n",
  );
});

test.each(
  [
    ["echo $(( {{n}} + 1 ))", "3"],
    ['echo "$(( "{{n}}" * 2 ))"', "4"],
    ["echo $[{{n}} + 1]", "3"],
    ["(( x = {{n}} )); echo $x", "2"],
    ["for ((i = 0; i < {{n}}; i++)); do :; done; echo $i", "2"],
    ["let x={{n}}+1; echo $x", "3"],
    ["builtin let 'x = {{n}}'; echo $x", "2"],
    ["a=(p q r); echo ${a[{{n}}]}", "r"],
    ["a[{{n}}]=x; echo ${!a[@]}", "2"],
    ["a=([{{n}}]=x); echo ${!a[@]}", "2"],
    ["a=(p q r); unset 'a[{{n}}]'; echo ${a[@]}", "p q"],
    ["s=abcdef; echo ${s:{{n}}:{{n}}}", "cd"],
    ['[[ "{{n}}" -eq 2 ]] && echo yes', "yes"],
    ["[[ 1 -lt {{n}} ]] && echo yes", "yes"],
    ["echo $(( ${unset:-{{n}}} ))", "2"],
    ["cat <<END\n$(( {{n}} ))\nEND", "2"],
    ["declare -i x={{n}}; echo $x", "2"],
    ["declare -i x; x={{n}}; echo $x", "2"],
    ['x="{{n}}"; echo $((x + 1))', "3"],
    ["x={{n}}; [[ $x -gt 1 ]] && echo yes", "yes"],
    ["x={{n}}; y=$x; echo $((y))", "2"],
    ["for x in {{n}}; do echo $(( $x )); done", "2"],
    ["echo fd 2>&1 >&{{n}}", "fd"],
  ].filter(runsHere),
)("only an integer is accepted in %j", async (script, output) => {
  const bash = project("bash");
  expect(await bash.stdout(script, { n: 2 })).toBe(`${output}\n`);
  await expect(bash.run(script, { n: "b[$(touch ran)]" })).rejects.toMatchObject({ code: "BashInvalidValue" });
  expect(bash.files()).toEqual([]);
});

test.each(
  [
    "declare {{name}}=1",
    'declare "{{name}}=1"',
    "read -r {{name}} <<< 1",
    "printf -v {{name}} 1",
    "x=1; [[ -v {{name}} ]]",
    "x=1; test -v {{name}}",
    "x=1; unset y{{name}}",
    "declare -n r={{name}}; r=1",
    "x=1; r={{name}}; : ${!r}",
  ].filter(runsHere),
)("only a plain name is accepted in %j", async (script) => {
  const bash = project("bash");
  expect(await bash.stdout(`${script} && echo $x`, { name: "x" })).toBe("1\n");
  await expect(bash.run(script, { name: "b[$(touch ran)]" })).rejects.toMatchObject({ code: "BashInvalidValue" });
});

test("a value that is declared as an array cannot bring its own words", async () => {
  await expect(project("bash").run("declare -a x={{v}}", { v: "($(touch ran))" })).rejects.toMatchObject({
    code: "BashInvalidValue",
  });
});

test("text near arithmetic is still any text", async () => {
  const script =
    "s={{v}}; major=${s%%.*}; echo $(( major + ${#s} + $(printf %s {{w}} | wc -c) + {{count}} )); read -p {{w}} x || :";
  expect(await project("bash").stdout(script, { v: "1.2 beta", w: "[a]", count: "10\n" })).toBe("22\n");
});

test("a NUL is refused, by the name of its placeholder", async () => {
  await expect(project("bash").run("echo {{data}}", { data: "a\0b" })).rejects.toThrow("{{data}} holds a NUL");
});
