import { type Command, Option } from "commander";
import { wholeNumber } from "./flags.js";

const ON_EITHER_HOST = ["run", "resume", "approve", "reject", "cancel", "status", "runs", "logs"];

/** Adds `worker`, and the flags that send the other commands to Temporal. */
export function addTemporalCommands(
  program: Command,
  command: (usage: string, description: string) => Command,
  exit: (code: number) => void,
): void {
  const worker = command("worker", "walk runs and make their effects, for a Temporal task queue")
    .helpGroup("Run:")
    .option("--concurrency <n>", "the most effects that this worker makes at a time (default: 8)", wholeNumber(1))
    .action(async (flags) => exit(await (await import("../commands/worker.js")).worker(flags)));
  for (const each of [worker, ...program.commands.filter((other) => ON_EITHER_HOST.includes(other.name()))]) {
    each.option("--temporal <host:port>", "use Temporal; the address may be left out where it is set elsewhere");
    if (each === worker || each.name() === "run")
      each.option("--queue <name>", "Temporal's task queue (default: catalyst)");
    if (each !== worker)
      each.addOption(new Option("--local", "use this machine, whatever .xe/config.yaml says").conflicts("temporal"));
  }
}

/** `--temporal` takes the next word only if that is an address, so that it cannot swallow a playbook or a run. */
export function withTemporalAddress(words: string[]): string[] {
  return words.map((word, at) =>
    word === "--temporal" && !/^\S+:\d+$/.test(words[at + 1] ?? "") ? "--temporal=" : word,
  );
}
