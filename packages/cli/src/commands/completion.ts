import type { Command } from "commander";
import { createCatalyst } from "../compose/catalyst.js";
import { stdout } from "../terminal/io.js";

/** Each script hands the line so far to `catalyst __complete`, and falls back on file names. */
const SCRIPTS = {
  bash: `_catalyst() {
  mapfile -t COMPREPLY < <(catalyst __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  [[ \${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _catalyst catalyst`,
  zsh: `#compdef catalyst
_catalyst() {
  local -a found
  found=(\${(f)"$(catalyst __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if [[ $found[1] == *= ]]; then compadd -S '' -a found; elif (( $#found )); then compadd -a found; else _files; fi
}
compdef _catalyst catalyst`,
  fish: `complete -c catalyst -a '(catalyst __complete -- (commandline -opc)[2..] (commandline -ct | string collect --allow-empty) 2>/dev/null)'`,
};

export type Shell = keyof typeof SCRIPTS;

export function completion(shell: Shell): number {
  stdout.line(SCRIPTS[shell]);
  return 0;
}

/** Prints what the last of `words` could become. */
export async function complete(program: Command, words: string[]): Promise<number> {
  const typed = words.at(-1) ?? "";
  for (const candidate of await candidates(program, words.slice(0, -1), typed))
    if (candidate.startsWith(typed)) stdout.line(candidate);
  return 0;
}

async function candidates(program: Command, [name, ...before]: string[], typed: string): Promise<readonly string[]> {
  const command = program.commands.find((other) => other.name() === name);
  if (!command)
    return name === undefined
      ? program.commands.map((other) => other.name()).filter((other) => !other.startsWith("_"))
      : [];
  if (typed.startsWith("-")) return command.options.flatMap(({ long }) => long ?? []);

  const optionOf = (word?: string): Command["options"][number] | undefined =>
    command.options.find(
      ({ short, long, required }) => required && word !== undefined && (word === short || word === long),
    );
  const given = before.filter((word, at) => !word.startsWith("-") && !optionOf(before[at - 1]));
  const option = optionOf(before.at(-1));
  const argument =
    command.registeredArguments[given.length] ?? command.registeredArguments.find(({ variadic }) => variadic);
  const choices = (option ?? argument)?.argChoices;
  if (choices) return choices;

  // Pressing Tab must not run the project's code.
  const catalyst = await createCatalyst({ projectActions: false, temporal: false });
  const [first = ""] = given;
  switch (option ? option.name() : argument?.name()) {
    case "playbook":
    case "playbooks":
      return catalyst.loader.list().map((file) => file.name);
    case "run":
      return (await catalyst.list({ archived: 20 })).map(({ runId }) => runId);
    case "action":
      return Object.keys(catalyst.actions);
    case "input": {
      const path = catalyst.loader.list().find((file) => file.name === first)?.path ?? first;
      const loaded = /\.(ya?ml|json)$/i.test(path)
        ? await catalyst.loader.load(path, { cwd: process.cwd() })
        : undefined;
      return loaded?.playbook.inputs?.map((input) => `${input.name}=`) ?? [];
    }
    case "step":
    case "retry":
    case "skip":
    case "from": {
      const { steps, waiting } = await catalyst.report(first, { values: false });
      return name === "approve" || name === "reject" ? waiting.map(({ step }) => step) : steps.map(({ path }) => path);
    }
    default:
      return [];
  }
}
