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
  variables: Variable[];
  /** What to say instead of running it, if bash is older than 5.2. */
  oldBashRefusal?: string;
}

/** Up to a NUL, `read` takes one byte at a time from a socket. Given a length, bash 5 takes it in blocks. */
const SHORT_FIELD = 200;
const READ = [
  "__catalyst_read() {",
  'if [ "${2-}" ] && [ "$BASH_VERSINFO" -ge 5 ];',
  `then LC_ALL=C IFS= read -r -N "$2" "$1" && read -r -d '' _;`,
  `else LC_ALL=C IFS= read -r -d '' "$1";`,
  "fi <&3 || exit 125; }",
].join(" ");
const REFUSE_IF_OLD = [
  "if (( BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 502 )) || [[ ${BASH_COMPAT-} ]];",
  'then echo "$__catalyst_refusal" >&2; exit 125; fi',
].join(" ");

/**
 * The script travels after its values over descriptor 3, each ended by a NUL. So neither has a size limit or shows in
 * `ps`, `pkill -f` in a script cannot match its own shell, and nothing runs if we die while sending.
 */
export function deliver(
  { text, variables, oldBashRefusal }: BoundScript,
  strict: boolean,
): { args: string[]; onDescriptor(channel: Channel): void } {
  // Without the `exit`, an ERR trap would fire once more for the `eval` itself.
  const script = /\btrap\b/.test(text) && /\bERR\b/.test(text) ? `${text}\n\nexit` : text;
  const refusal = oldBashRefusal ? [{ name: "__catalyst_refusal", value: oldBashRefusal, source: "The script" }] : [];
  const fields = [...variables, ...refusal, { name: "__catalyst_script", value: script, source: "The script" }];
  const message = fields.map(encode).join("");
  // One line, so that the script's own lines are numbered from 1.
  const prelude = [
    ...(fields.every(isPlain) ? [] : [READ]),
    ...fields.map(readCommand),
    "exec 3<&-",
    ...(oldBashRefusal ? [REFUSE_IF_OLD] : []),
    ...(strict ? ["set -eo pipefail"] : []),
    'eval "$__catalyst_script"',
  ];
  return {
    // Without --norc, bash reads ~/.bashrc whenever it believes that sshd started it.
    args: ["--norc", "-c", prelude.join("; "), "bash"],
    onDescriptor: (channel) => channel.write(message),
  };
}

/** It needs no care for its length or the locale. */
function isPlain({ value }: Variable): boolean {
  return typeof value === "string" && value.length <= SHORT_FIELD && /^[\t\n -~]*$/.test(value);
}

function readCommand(field: Variable): string {
  const { name, value } = field;
  if (isPlain(field)) return `IFS= read -r -d '' ${name} <&3 || exit 125`;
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
