import type { Command, CommandArgument } from "unbash";
import type { Place } from "./place.js";

const DECLARES = new Set(["declare", "typeset", "local", "readonly"]);
const SHELL = /(?:^|\/)(?:ba|da|z|k|a)?sh$/;
const SSH_OPTION_WITH_VALUE = /^-\w*[BbcDEeFIiJLlmOoPpQRSWw]$/;

/** What the command does with its arguments, as far as that matters to a value. */
export interface CommandUse {
  roles: Map<CommandArgument, Partial<Place>>;
  /** For `declare` and its kin, the letters of its options. */
  attributes?: string;
  /** Set where it reads its input as code. */
  inputEvaluator?: string;
}

export function useOf({ name, args }: Command): CommandUse {
  const all = name ? [name, ...args] : [];
  const start = all.findIndex((word) => !["command", "builtin"].includes(textOf(word)));
  const words = all.slice(Math.max(0, start));
  const texts = words.map(textOf);
  const [program = ""] = texts;
  const use: CommandUse = { roles: new Map() };
  const give = (role: Partial<Place>, test: (index: number, previous: string) => boolean): void => {
    for (const [index, word] of words.entries()) {
      if (index > 0 && test(index, texts[index - 1] as string)) use.roles.set(word, role);
    }
  };

  if (program === "let") give({ rule: "integer" }, () => true);
  else if (program === "unset") give({ rule: "name" }, () => true);
  else if (program === "read") give({ rule: "name" }, (_index, previous) => !/^-\w*[dinNptu]$/.test(previous));
  else if (program === "printf") give({ rule: "name" }, (index, previous) => index === 2 && previous === "-v");
  else if (program === "test" || program === "[") give({ rule: "name" }, (_index, previous) => previous === "-v");
  else if (program === "eval") give({ evaluator: "eval" }, () => true);
  else if (program === "trap") give({ evaluator: "trap" }, (index) => index === 1);
  else if (DECLARES.has(program) || program === "export") {
    use.attributes = texts.filter((text) => /^-[a-zA-Z]+$/.test(text)).join("");
    if (program !== "export") give({ rule: "name" }, (index) => words[index]?.type === "Word");
  } else {
    // These may come after a wrapper, such as `sudo` or `docker exec`.
    const ssh = texts.findIndex((text) => /(?:^|\/)ssh$/.test(text));
    const shell = texts.findIndex((text) => SHELL.test(text));
    if (ssh >= 0 && (ssh === 0 || ["sudo", "exec", "timeout", "sshpass"].includes(program))) {
      let host = ssh + 1;
      while (texts[host]?.startsWith("-")) host += SSH_OPTION_WITH_VALUE.test(texts[host] as string) ? 2 : 1;
      give({ evaluator: "ssh" }, (index) => index > host);
      if (host === texts.length - 1 || shell > host) use.inputEvaluator = "ssh";
    } else if (shell >= 0) {
      give(
        { evaluator: `${texts[shell]} -c` },
        (index, previous) => index > shell && /^-[a-z]*c[a-z]*$/.test(previous),
      );
      if (texts.slice(shell + 1).every((text) => /^-[a-bd-z]*$/.test(text))) use.inputEvaluator = texts[shell];
    }
  }
  return use;
}

function textOf(argument: CommandArgument): string {
  return argument.type === "Word" ? argument.value : argument.text;
}
