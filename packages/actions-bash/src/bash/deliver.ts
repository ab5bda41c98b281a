import { CatalystError, type Channel } from "@catalyst/definition";

export interface Variable {
  name: string;
  value: string | string[];
  /** The placeholder that gave it. */
  source: string;
}

/** A script whose placeholders have become references to `variables`. */
export interface BoundScript {
  text: string;
  /** The same for a bash older than 4.4, such as that of macOS, where it has to differ. */
  oldText?: string;
  variables: Variable[];
  oldBashRefusal?: OldBashRefusal;
}

/** What to say instead of running a script, if bash is older than `version`, which is 502 for 5.2. */
export interface OldBashRefusal {
  version: number;
  message: string;
}

/** Up to a NUL, `read` takes one byte at a time from a socket. Given a length, bash 5 takes it in blocks. */
const SHORT_FIELD = 200;
const READ = [
  "__catalyst_read() {",
  'if [ "${2-}" ] && [ "$BASH_VERSINFO" -ge 5 ];',
  `then LC_ALL=C IFS= read -r -N "$2" "$1" && read -r -d '' _;`,
  `else LC_ALL=C IFS= read -r -d '' "$1";`,
  "fi <&$__catalyst_in || exit 125; }",
].join(" ");
const VERSION = "BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]";

/** Where stdin is the terminal, the host opens descriptor 3. */
const FIND_INPUT = "__catalyst_in=0; if [ -c /dev/stdin ]; then __catalyst_in=3; fi";
const CLOSE_INPUT = "if [ $__catalyst_in = 0 ]; then exec </dev/null; else exec 3<&-; fi";
export const STATUS_FUNCTION = "__catalyst_status";
const CHOOSE_OLD_TEXT = [
  `if (( ${VERSION} < 404 ));`,
  `then __catalyst_script=$__catalyst_old; ${STATUS_FUNCTION}() { return "$1"; }; fi`,
].join(" ");
/** Bash 3.2 counts the lines of `-c` from 0. */
const COUNT_FROM_ONE = String.raw`if [ $LINENO = 0 ]; then __catalyst_script=$'\n'$__catalyst_script; fi`;
/** Ctrl-C runs a trap on TERM too, unless the script sets one of its own on INT. */
const INTERRUPT_AS_TERM = "trap 'kill -TERM $$' INT";

/**
 * The script travels after its values over stdin, each ended by a NUL. So neither has a size limit or shows in `ps`,
 * `pkill -f` in a script cannot match its own shell, and nothing runs if we die while sending.
 */
export function deliver(
  { text, oldText, variables, oldBashRefusal }: BoundScript,
  strict: boolean,
): { args: string[]; onDescriptor(channel: Channel): void } {
  const hasTrap = /\btrap\b/.test(text);
  // Without the `exit`, an ERR trap would fire once more for the `eval` itself.
  const ending = hasTrap && /\bERR\b/.test(text) ? "\n\nexit" : "";
  const own = (name: string, value: string): Variable => ({ name: `__catalyst_${name}`, value, source: "The script" });
  const fields = [
    ...variables,
    ...(oldBashRefusal ? [own("refusal", oldBashRefusal.message)] : []),
    ...(oldText ? [own("old", oldText + ending)] : []),
    own("script", text + ending),
  ];
  const message = fields.map(encode).join("");
  // One line, so that the script's own lines are numbered from 1.
  const prelude = [
    FIND_INPUT,
    ...(fields.every(isPlain) ? [] : [READ]),
    ...fields.map(readCommand),
    CLOSE_INPUT,
    ...(oldBashRefusal ? [refuseIfOld(oldBashRefusal)] : []),
    ...(oldText ? [CHOOSE_OLD_TEXT] : []),
    COUNT_FROM_ONE,
    ...(hasTrap && /\s(?:SIG)?TERM\b/i.test(text) ? [INTERRUPT_AS_TERM] : []),
    ...(strict ? ["set -eo pipefail"] : []),
    'eval "$__catalyst_script"',
  ];
  return {
    // Without --norc, bash reads ~/.bashrc whenever it believes that sshd started it.
    args: ["--norc", "-c", prelude.join("; "), "bash"],
    onDescriptor: (channel) => channel.write(message),
  };
}

function refuseIfOld({ version }: OldBashRefusal): string {
  // BASH_COMPAT brings back how an older bash expands text, and takes no feature away.
  const actsOld = version > 500 ? " || [[ ${BASH_COMPAT-} ]]" : "";
  return `if (( ${VERSION} < ${version} ))${actsOld}; then echo "$__catalyst_refusal" >&2; exit 125; fi`;
}

/** It needs no care for its length or the locale. */
function isPlain({ value }: Variable): boolean {
  return typeof value === "string" && value.length <= SHORT_FIELD && /^[\t\n -~]*$/.test(value);
}

function readCommand(field: Variable): string {
  const { name, value } = field;
  if (isPlain(field)) return `IFS= read -r -d '' -u $__catalyst_in ${name} || exit 125`;
  if (Array.isArray(value)) {
    const count = `\${#${name}[@]}`;
    return `${name}=(); while [ ${count} -lt ${value.length} ]; do __catalyst_read "${name}[${count}]"; done`;
  }
  return `__catalyst_read ${name}${value.length > SHORT_FIELD ? ` ${Buffer.byteLength(value)}` : ""}`;
}

function encode({ value, source }: Variable): string {
  const items = Array.isArray(value) ? value : [value];
  if (!items.some((item) => item.includes("\0"))) return items.map((item) => `${item}\0`).join("");
  throw new CatalystError(
    `${source} holds a NUL character, which bash cannot keep in a variable.`,
    "BashInvalidValue",
    "Pass it in a file, or as base64. If a step printed it, that step's log file has all of it: see `catalyst logs`.",
  );
}
