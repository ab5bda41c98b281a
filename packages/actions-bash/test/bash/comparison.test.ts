import { spawn } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { cleanEnv, scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { project } from "../step.js";

const SAME: Record<string, string> = {
  "writing to /dev/stderr": "echo x > /dev/stderr; echo y >> /dev/stderr",
  "writing to /dev/stdout between other output": "echo a; echo b > /dev/stdout; echo c",
  "tee to both streams": "echo x | tee /dev/stdout /dev/stderr",
  "/dev/fd": "echo out > /dev/fd/1; echo err > /dev/fd/2",
  "another program that opens the streams": "awk 'BEGIN { print 1 > \"/dev/stderr\" }'; echo a > f; cp f /dev/stdout",
  "the kind of its streams":
    "[ -p /dev/stdout ] && [ -p /dev/stderr ] && echo pipes; [ -t 0 ] || [ -t 1 ] || echo none",
  "reading stdin": "cat; cat /dev/stdin; read -r line; echo $?",
  "a program that reads stdin before the last line": "sh -c 'cat' > eaten\necho after",
  "descriptors of its own": "exec 3>log 4>&1; echo a >&3; echo b >&4; exec 3>&-; echo c >&3",
  "no stray descriptor": "for n in 3 4 5 6 7 8 9; do (: >&$n) 2>/dev/null && echo open $n; done; true",
  "output through a process substitution": "exec > >(tee log); echo one; echo two",
  "closing its output early": "echo a; exec >&- 2>&-; sleep 0.2; echo late > file; exit 4",
  "more output than a pipe holds, on both streams": "seq 100000 & seq 100000 >&2; wait",
  "a reader that leaves": "yes | head -n 1; echo ${PIPESTATUS[@]}",
  "no last line break, and carriage returns": String.raw`printf 'a\r\nb\rc'`,
  "an exit code above 255": "exit 300",
  "the status of its last command": "true\n[ -e nothing ] && echo found",
  "nothing but a comment": "# nothing",
  "a program that is missing": "no-such-program\necho $?\nno-such-program",
  "a file that may not be run": "touch f; ./f",
  "ending by a signal": "echo before; kill -TERM $$; echo after",
  "a trap that goes on": "trap 'echo got' USR1; kill -USR1 $$; echo after",
  "traps on INT and TERM": "trap 'echo int' INT; trap 'echo term' TERM; kill -INT $$; kill -TERM $$",
  "no signal ignored": 'for s in INT QUIT PIPE HUP TERM; do sh -c "kill -$s \\$\\$" ; echo $?; done 2>/dev/null',
  "kill 0 in an EXIT trap": "trap 'echo bye; trap \"\" TERM; kill 0' EXIT; sleep 60 & sleep 0.2",
  "an EXIT trap that sees the status": "trap 'echo $?' EXIT; (exit 3)",
  "an EXIT trap after a signal": "trap 'echo bye' EXIT; kill -HUP $$; echo unreached",
  "an ERR trap with its line": "trap 'echo $LINENO' ERR\nfalse\ntrue\nfalse",
  "set -e": "set -e; false || echo handled; ! true; false; echo unreached",
  "set -e with a last line that is a failed list": "set -e\ntrap 'echo $?' EXIT\nfalse && echo no",
  exec: "exec sh -c 'echo replaced; exit 5'\necho unreached",
  "what follows exit": "echo a\nexit 0\n)(",
  "an error in arithmetic": "{ echo $((1 / 0)); } 2>/dev/null\necho next",
  "a variable that is read-only": "exec 2>/dev/null; readonly a=1\na=2\necho next $?",
  "an option that changes the grammar": "shopt -s extglob\ntouch a.c b.h\necho !(*.c)",
  aliases: "shopt -s expand_aliases\nalias hi='echo hello'\nhi",
  "a first line for the kernel": "#!/bin/sh -e\nfalse\necho $LINENO",
  "its arguments": 'echo $# "$*"; set -- a b; shift; echo "$@"',
  "its options": "set -o | grep -w on; shopt | grep -w on",
  "what it exports": 'env | cut -d= -f1 | grep -v -e ^CATALYST_ -e ^POWERSHELL_ | sort; umask; printf %q "$IFS"',
  "background jobs": "(exit 3) & a=$!; sleep 0.1 & wait $a; echo $?; wait; jobs",
  "job control": "set -m; sleep 60 & kill %1; wait %1 2>/dev/null; echo $?",
  "here-documents": "cat <<A; cat <<'B'\n$((1 + 1))\nA\n$x\nB",
  "a function that is exported": "f() { echo in f; }; export -f f; bash -c f",
  "a script that it sources": "echo 'x=$1; return 2' > lib; . ./lib a; echo $x $?",
  "text that is not ASCII": "s='é😀'; echo ${#s} $s",
  "a long script": `${"n=$((n + 1))\n".repeat(20_000)}echo $n`,
  "opening the terminal": "(: </dev/tty) 2>/dev/null || echo none",
};

/** Each is in the README. */
const DELIBERATE: [what: string, script: string, fromFile: object, asStep: object][] = [
  ["there is no file", 'echo "${0##*/} ${#BASH_SOURCE[@]}"', { stdout: "script 1\n" }, { stdout: "bash 0\n" }],
  ["a variable that is not set exits with 127", "set -u; echo $nope", { exitCode: 1 }, { exitCode: 127 }],
  ["a trace is one level deeper", "set -x; :", { stderr: "+ :\n" }, { stderr: "++ :\n" }],
  ["a syntax error is eval's", "fi", { exitCode: 2 }, { stderr: expect.stringContaining("eval") }],
  [
    "SIGINT runs a trap on TERM",
    "trap 'echo term; exit' TERM; kill -INT $$; sleep 1",
    { stdout: "" },
    { stdout: "term\n" },
  ],
  ["later output is dropped", "(sleep 3; echo late) & echo now", { stdout: "now\nlate\n" }, { stdout: "now\n" }],
];

const filesIn = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

/** As CI runs it: from a file, in a session of its own, with no input and a real pipe for each output. */
async function fromFile(script: string) {
  const [cwd, own] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(own, "script"), script);
  const run = (command: string, detached = false) =>
    new Promise<number>((done) => {
      const env = cleanEnv({ LANG: "C.UTF-8" });
      spawn("sh", ["-c", command, own], { cwd, env, stdio: "ignore", detached }).on("exit", (code, signal) =>
        done(code ?? 128 + constants.signals[signal]),
      );
    });
  await run('mkfifo "$0/1" "$0/2"');
  const [exitCode] = await Promise.all([
    run('exec bash "$0/script" > "$0/1" 2> "$0/2"', true),
    run('cat "$0/1" > "$0/stdout"'),
    run('cat "$0/2" > "$0/stderr"'),
  ]);
  const [stdout, stderr] = ["stdout", "stderr"].map((name) => readFileSync(join(own, name), "utf8"));
  return { stdout, stderr: stderr.replaceAll(join(own, "script"), "bash"), exitCode, files: filesIn(cwd) };
}

async function asStep(script: string) {
  const bash = project("bash");
  const { value } = await bash.run(script);
  return { ...value, files: filesIn(bash.root) };
}

test.each(Object.entries(SAME))("as from a file: %s", async (_what, script) => {
  expect(await asStep(script)).toEqual(await fromFile(script));
});

test.each(DELIBERATE)("unlike from a file: %s", async (_what, script, file, step) => {
  expect([await fromFile(script), await asStep(script)]).toMatchObject([file, step]);
});
