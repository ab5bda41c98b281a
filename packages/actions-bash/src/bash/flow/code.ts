import type { Shell } from "./shell.js";
import { mapTraces, mark, type Text, TRACES, type Trace, traceOf } from "./text.js";
import { merge } from "./variables.js";
import { run } from "./walk.js";

/** A program that prints code is trusted to quote its own arguments in it. */
const isCode = ({ change }: Trace): boolean => change !== "argument" && change !== "plain";

/** `taker` reads `text` in a language that the analysis does not follow. */
export function takeAsCode(shell: Shell, text: Text, taker: string): void {
  shell.hint(text, { kind: "code", taker }, isCode);
}

/** `text` names a program or a script. A value may choose its folder, as in `"$root/build.sh"`. */
export function takeAsCommand(shell: Shell, text: Text): void {
  const names = text.map((form) => form.slice(form.lastIndexOf("/") + 1));
  shell.hint(names, { kind: "command", taker: "bash" }, ({ change }) => change !== "argument");
}

/** `taker` reads `text` as a script, in the shell as it is now. */
export function runAsScript(shell: Shell, text: Text, taker: string): void {
  const start = shell.state;
  const ends = text.map((form) => {
    // What `printf %q` made is one word, unless it is put inside other quotes.
    const exposed = [...form.matchAll(TRACES)].filter(
      ({ 0: found, index }) => !traceOf(found).quoted || isInQuotes(form.slice(0, index)),
    );
    takeAsCode(
      shell,
      exposed.map(([found]) => found),
      taker,
    );
    shell.state = start;
    const [code] = mapTraces([form], ({ source, change }) =>
      mark(source, change === "placed" || change === "assigned" ? "copied" : change),
    );
    runCode(shell, code as string);
    return shell.state;
  });
  shell.state = merge(...ends);
}

export function runCode(shell: Shell, code: string): void {
  shell.within(`script ${code}`, () => run(shell, shell.parse(code)));
}

function isInQuotes(before: string): boolean {
  return /["'`]|<<(?!<)|\\$/.test(before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|<<</gs, ""));
}
