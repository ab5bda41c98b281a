import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { Masker } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { readText } from "../files.js";
import { EVENTS_FILE } from "../run/events-file.js";
import { knownRuns, namedDirectory, newDirectory, runsOfSession, sessionOf } from "../run/find.js";
import type { GuideServices } from "../services.js";
import { STATE_FILE } from "../state/state-file.js";

const FIELDS = ["session_id", "prompt", "tool_name", "tool_use_id", "tool_input", "tool_response", "error"];
const LONGEST_TEXT = 2000;
const SHORTEST_SECRET = 6;
const NAMES =
  "(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private)[_-]?key|_key|credentials?|authorization|cookie)";
const SECRET_NAME = new RegExp(`${NAMES}$|^(password|secret|token)_`, "i");
/** Secrets that nobody has told us of. The first group of each is kept. */
const SHAPES = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /()\b(?:sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{10,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|npm_\w{30,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g,
  /\b(Bearer\s+|Authorization:\s*(?:Basic|token)\s+)[\w.~+/=-]{6,}/gi,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  new RegExp(
    `(${NAMES}["']?[ \\t]*[=:][ \\t]*|--[\\w-]{0,30}${NAMES}[ \\t]+)(?!Bearer\\b|Basic\\b)(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s"',;&]+)`,
    "gi",
  ),
];

/** Adds what a Claude Code hook was told to the run's `events.jsonl`, with secrets masked. */
export function logHook(
  type: string,
  input: unknown,
  { root, env, store }: Pick<GuideServices, "root" | "env" | "store">,
  masker: Masker,
): void {
  if (!isRecord(input)) return;
  const dotenv = parseEnv(readText(join(root, ".env")) ?? "");
  for (const [at, [name, value]] of [...Object.entries(env), ...Object.entries(dotenv)].entries())
    if (SECRET_NAME.test(name) && value && value.length >= SHORTEST_SECRET) masker.add(String(at), value);

  const directory = directoryFor(String(input.session_id ?? "unknown-session"), { root, env, store });
  const data = Object.fromEntries(FIELDS.map((field) => [field, masked(input[field], masker)]));
  mkdirSync(directory, { recursive: true });
  appendFileSync(join(directory, EVENTS_FILE), `${JSON.stringify({ ts: new Date().toISOString(), type, data })}\n`);
}

/** The session's own run, or else the newest unfinished one that is no other session's. */
function directoryFor(sessionId: string, place: Pick<GuideServices, "root" | "env" | "store">): string {
  const { env } = place;
  const named = namedDirectory(place, env.CLAUDE_SESSION_ID || sessionId);
  if (env.CLAUDE_SESSION_ID || existsSync(join(named, STATE_FILE))) return named;
  const runs = runsOfSession(knownRuns(place), sessionOf(env) ?? sessionId);
  const run = runs.find(({ completed }) => !completed) ?? runs.find(({ directory }) => directory.includes(sessionId));
  return run?.directory ?? (sessionOf(env) ? newDirectory(place) : named);
}

function masked(value: unknown, masker: Masker): unknown {
  if (Array.isArray(value)) return value.slice(0, 50).map((item) => masked(item, masker));
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, SECRET_NAME.test(key) ? "***" : masked(inner, masker)]),
    );
  if (typeof value !== "string") return value;
  // Masked before it is cut, since a cut could leave half of a secret.
  const text = SHAPES.reduce((rest, shape) => rest.replace(shape, "$1***"), masker.mask(value));
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
