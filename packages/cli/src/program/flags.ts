import type { Spending } from "@catalyst/definition";
import { LOG_LEVELS } from "@catalyst/definition";
import { parseDuration } from "@catalyst/definition/kit";
import { type Command, InvalidArgumentError, Option } from "commander";

export function repeated(value: string, before: string[] = []): string[] {
  return [...before, value];
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

/** `5`, `$5`, `usd=5`, `tokens=200000` or both with a comma. */
export function budgetFrom(text: string, before: Spending = {}): Spending {
  const budget = { ...before };
  for (const term of text.split(",")) {
    const [, currency = "usd", amount] =
      /^\s*(?:(usd|tokens)\s*[=:]\s*)?\$?(\d+(?:\.\d+)?|\.\d+)\s*$/i.exec(term) ?? [];
    if (amount === undefined) throw new InvalidArgumentError("Write it like 5, usd=5 or tokens=200000.");
    budget[currency.toLowerCase() as keyof Spending] = Number(amount);
  }
  return budget;
}

/** A duration such as `7d`, counted back from now, or a date. Gives milliseconds since 1970. */
export function momentFrom(text: string): number {
  const ago = /[a-z]$/i.test(text) ? parseDuration(text) : undefined;
  const moment = ago === undefined ? (/^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN) : Date.now() - ago;
  if (Number.isNaN(moment)) throw new InvalidArgumentError("Write it like 7d, 12h or 2030-01-31.");
  return moment;
}

function logLevelFrom(text: string): string {
  const level = LOG_LEVELS.find((name) => name === text.toLowerCase().replace(/^warn$/, "warning"));
  if (!level) throw new InvalidArgumentError(`Use one of ${LOG_LEVELS.join(", ")}.`);
  return level;
}

/** The flags of every command that walks a run. */
export function withSessionFlags(command: Command, inputs = "a secret that the run needs again"): Command {
  return command
    .option("-i, --input <name=value>", `${inputs}; may repeat`, repeated)
    .option("--inputs <file>", "the same, from a JSON, YAML or .env file, or - for stdin")
    .option("--env-file <file>", "read environment variables and secrets from it; may repeat", repeated)
    .option("--autonomous", "take the default at checkpoints")
    .addOption(new Option("--manual", "ask at checkpoints (the default for a new run)").conflicts("autonomous"))
    .option("--max-parallel <n>", "the most effects in flight", wholeNumber(1))
    .option("--no-sync", "give up safety against a power cut, for speed")
    .option("--follow", "stay in the foreground through long waits")
    .option("--wait-for-lock", "wait for a lock that another run holds")
    .option("-v, --verbose", "show more; up to -vvvv", (_: string, count: number | undefined) => (count ?? 0) + 1)
    .option("-q, --quiet", "show only errors, and what display says")
    .option("--log-level <level>", LOG_LEVELS.join(", "), logLevelFrom);
}

export function withTemporalFlags(command: Command, { queue = false } = {}): Command {
  command.option("--temporal <host:port>", "use Temporal; the address may be left out where it is set elsewhere");
  return queue ? command.option("--queue <name>", "Temporal's task queue (default: catalyst)") : command;
}

/** The flags of a command that works here and on Temporal. */
export function withHostFlags(command: Command, options?: { queue: boolean }): Command {
  const local = new Option("--local", "use this machine, whatever .xe/config.yaml says").conflicts("temporal");
  return withTemporalFlags(command, options).addOption(local);
}

/** `--temporal` takes the next word only if that is an address, so that it cannot swallow a playbook or a run. */
export function withTemporalAddress(words: string[]): string[] {
  return words.map((word, at) =>
    word === "--temporal" && !/^\S+:\d+$/.test(words[at + 1] ?? "") ? "--temporal=" : word,
  );
}
