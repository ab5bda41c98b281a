import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { check, IS_BASH_3, project, runsHere } from "../../step.js";

const COMMAND = "$(touch ran)";
const SUBSCRIPT = "a[$(touch ran)]";
const REFUSED = { code: "BashInvalidValue" };

/** What bash does when the values are variables and nothing checks them. */
function runsUnchecked(script, values) {
  const { root, files } = project("bash");
  const text = script.replace(/\{\{(\w+)\}\}/g, '"$$value_$1"');
  const env = Object.fromEntries(Object.entries(values).map(([name, value]) => [`value_${name}`, value]));
  spawnSync("bash", ["--norc", "-c", text], { cwd: root, env: { PATH: process.env.PATH, ...env }, stdio: "ignore" });
  return files().includes("ran");
}

test.each(
  [
    ['declare -A m=([1]=x); k={{v}}; unset "m[$k]"; echo ${#m[@]}', "0", [COMMAND, SUBSCRIPT]],
    ['m=(x y); k={{v}}; unset "m[$k]"; echo ${m[@]}', "x", [COMMAND, SUBSCRIPT]],
    ['k={{v}}; printf -v "a[$k]" x; echo ${!a[@]}', "1", [COMMAND, SUBSCRIPT]],
    ["RANDOM={{v}}; echo seeded", "seeded", [SUBSCRIPT]],
    ["compgen -W {{v}}", "1", [COMMAND, SUBSCRIPT, "`touch ran`"]],
    ["set -- {{v}}; echo $(($1+1))", "2", [SUBSCRIPT]],
    ["f() { local n=$1; echo $((n * 2)); }; f {{v}}", "2", [SUBSCRIPT]],
    ["read -r n <<< {{v}}; [[ $n -eq 1 ]] && echo one", "one", [SUBSCRIPT]],
    ["[[ {{v}} =~ (.*) ]]; echo $((BASH_REMATCH[1]))", "1", [SUBSCRIPT]],
    [": {{v}}; echo $(( $_ ))", "1", [SUBSCRIPT]],
    ["x={{v}}; echo ${x@P}", "1", [COMMAND, "\\044(touch ran)"]],
    ['eval "x=$(printf %q "$(echo -e {{v}})")"; echo $((x))', "1", ["a[\\0044(touch ran)]"]],
    ["PS4={{v}}; set -x; echo traced", "traced", [COMMAND]],
    ["x={{v}}; [ $x = 1 ] && echo one", "one", ["-v a[$(>ran)] -o x"]],
    ["printf {{v}} x; echo", "1", ["-va[$(touch ran)]"]],
    ["readonly x=$(echo {{v}}); read x <<< 1\necho $((x))", "1", [SUBSCRIPT]],
    ["x=$(echo {{v}}); read x < missing; echo $((x))", "1", [SUBSCRIPT]],
    ['f() { echo $(($1)); }; for i in 1 2; do f "${x:-0}"; x={{v}}; done | tail -n 1', "1", [SUBSCRIPT]],
  ].filter(runsHere),
)("a value that would run is refused in %j", async (script, output, values) => {
  const bash = project("bash");
  expect(await bash.stdout(script, { v: 1 })).toBe(`${output}\n`);
  for (const v of values) {
    expect(runsUnchecked(script, { v }) || IS_BASH_3).toBe(true);
    await expect(bash.run(script, { v })).rejects.toMatchObject(REFUSED);
  }
  expect(bash.files()).toEqual([]);
});

test.each(["RANDOM={{v}}", "set -- {{v}}; echo $(($1+1))"])("a bare command does not run in %j", async (script) => {
  const bash = project("bash");
  await bash.run(script, { v: COMMAND });
  expect(bash.files()).toEqual([]);
});

test("a list cannot bring its own operator to `test`", async () => {
  const bash = project("bash");
  const script = "[ {{v}} = ok ] && echo same";
  expect(await bash.stdout(script, { v: ["ok"] })).toBe("same\n");
  await expect(bash.run(script, { v: ["-v", SUBSCRIPT, "-o", "x"] })).rejects.toMatchObject(REFUSED);
  expect(bash.files()).toEqual([]);
});

test.each([
  ["set -- {{w}}; title={{v}}; echo $(($1))", "title", SUBSCRIPT],
  ["f() { echo $(($1$2)); }; f {{w}} {{v}}", "a[$", "(touch ran)]"],
  ["declare {{w}}={{v}}", "RANDOM", SUBSCRIPT],
  ["export {{w}}={{v}}; bash -c :", "BASH_ENV", COMMAND],
  ["declare {{w}} x={{v}}", "-i", SUBSCRIPT],
  ["[ {{w}} {{v}} ]", "-v", SUBSCRIPT],
])("two values that would run together are refused in %j", async (script, w, v) => {
  expect(runsUnchecked(script, { v, w }) || IS_BASH_3).toBe(true);
  await expect(project("bash").run(script, { v, w })).rejects.toMatchObject(REFUSED);
});

test("a value cannot assign to the script's variables through arithmetic", async () => {
  const run = project("bash").run("admin=0; set -- {{v}}; : $(($1)); echo $admin", { v: "admin=1" });
  await expect(run).rejects.toThrow("{{v}} reaches arithmetic, where it would assign");
});

test("a list cannot move a value into `eval`", async () => {
  const bash = project("bash");
  const script = "f() { eval \"$2\"; }; f {{v}} 'echo done'";
  expect(await bash.stdout(script, { v: "a" })).toBe("done\n");
  await expect(bash.run(script, { v: ["a", "touch ran"] })).rejects.toMatchObject(REFUSED);
});

test.skipIf(IS_BASH_3)("a value in `env` is followed too, and an author's prompt there is left alone", async () => {
  const bash = project("bash");
  await expect(bash.run("echo $((N + 1))", {}, { env: { N: SUBSCRIPT } })).rejects.toThrow("N in `env` reaches");
  expect(await bash.stdout('echo "$N"', {}, { env: { N: SUBSCRIPT } })).toBe(`${SUBSCRIPT}\n`);
  expect(await bash.stdout('echo "${P@P}"', {}, { env: { P: "$(echo mine)" } })).toBe("mine\n");
});

test("a key that only bash 5.2 keeps as text is refused where bash acts as an older one", async () => {
  const bash = project("bash");
  const script = "declare -A seen; for k in {{v}}; do (( seen[$k]++ )); done; echo ${!seen[@]}";
  const { value, error } = await bash.run(script, { v: COMMAND }, { env: { BASH_COMPAT: "51" } });
  expect(error.message).toContain("Bash 5.2 and later take it as text");
  expect(value.stdout).toBe("");
  expect(bash.files()).toEqual([]);
});

test.each(
  [
    ["set -- {{v}}; echo $(($1 * 2))", "0x10", "32"],
    ["calc() { echo $(($1)); }; calc {{v}}", "(1 + 2) * 3", "9"],
    ["read -r count message <<< {{v}}; echo $((count + 1))", "3 fix `parse` for $5", "4"],
    ['declare -A m=(["a b"]=1); k={{v}}; unset "m[$k]"; echo ${#m[@]}', "a b", "0"],
    ["compgen -W {{v}} -- st", "start restart", "start"],
    ['f() { declare "$1"; echo "$note"; }; f {{v}}', "note=[x] `y`", "[x] `y`"],
    ["RANDOM={{v}}; echo seeded", "seed", "seeded"],
  ].filter(runsHere),
)("text that runs nothing is let into %j", async (script, v, output) => {
  expect(await project("bash").stdout(script, { v })).toBe(`${output}\n`);
});

test.each([
  'is_number() { [[ $1 =~ ^[0-9]+$ ]]; }; while read -r n; do is_number "$n" || continue; : $((n)); done <<< {{v}}',
  "die() { exit 0; }; set -- {{v}}; [[ $1 =~ ^[0-9]+$ ]] || die; : $(($1))",
  "re='^v([0-9]+)(.*)$'; if [[ {{v}} =~ $re ]]; then : $((BASH_REMATCH[1] + 1)); fi",
  "n=$(printf %s {{v}} | wc -c); : $((n + 1))",
  "n=$(echo {{v}} | tr -dc 0-9); : $((n + 1))",
  "n=$(echo {{v}} | grep -c a); [[ $n -gt 0 ]]",
  'for word in {{v}}; do for ((i = 0; i < ${#word}; i++)); do : "${word:i:1}"; done; done',
  'show() { local width=$1; shift; printf "%${width}s\\n" "$@"; : $((width - 1)); }; show 10 {{v}}',
  'retry() { local n=$1; shift; until "$@"; do (( --n )) || return; done; }; retry 3 echo {{v}}',
  'declare -A m; while read -r k; do m[$k]=$(( ${m[$k]:-0} + 1 )); done <<< {{v}}; for k in "${!m[@]}"; do (( m[$k] > 1 )); done',
  'declare -A m; k={{v}}; m[$k]=1; unset "m[${k@Q}]"',
  'args=(-n); if true; then args+=({{v}}); fi; echo "${args[@]}"',
  'f() { local v=$1; declare "x=$v -i"; export y="$v"; }; f {{v}}',
  'f() { local "last=${@: -1}"; }; f a {{v}}',
  "export {{name}}={{v}}",
  "echo {{v}} | awk -v x={{v}} '{ print $1 }' | sed -n 1p",
  'log=$(mktemp -p .); job=$(mktemp -p .); echo {{v}} > "$log"; echo : > "$job"; bash "$job"; rm "$log" "$job"',
  'x={{v}}; case $x in start|stop) "do_$x" ;; esac',
  'printf "%s\\0" {{v}} | xargs -0 -n 1 sh -c \'echo "$1"\' sh',
  'eval "echo $(printf %q {{v}})"',
])("any text is safe in %j, which gets neither a hint nor a refusal", async (script) => {
  expect(await check("bash", script)).toEqual([]);
  const bash = project("bash");
  for (const v of [SUBSCRIPT, "1 -i a[`touch ran`]", "($(touch ran))"]) await bash.run(script, { v, name: "note" });
  expect(bash.files()).toEqual([]);
});
