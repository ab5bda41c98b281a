import type { Key } from "node:readline";
import type { Answer, OpenWait, WaitOption } from "@catalyst/definition";
import { splitHotKey } from "@catalyst/definition/kit";
import { Prompt } from "@clack/core";
import { limitOptions } from "@clack/prompts";
import { indent } from "./format.js";
import { printable, stderr } from "./io.js";
import { askText, type PromptOptions, prompted } from "./prompt.js";

const REJECT: WaitOption = { key: "", label: "Reject…", description: "with a comment" };
const CONTINUE: WaitOption = { key: "continue", label: "Continue" };

type Picked = WaitOption[] | "context";

/** Clack's own menus have no hot keys, and no key that shows the context. */
interface Menu {
  lines(): string[];
  /** Gives what was picked, if this key ends the menu. */
  onKey(text: string | undefined, key: Key): Picked | undefined;
}

/** Asks the person at the terminal. Undefined leaves the wait for later. */
export async function askWait(wait: OpenWait, signal: AbortSignal): Promise<Answer | undefined> {
  const { colors } = stderr;
  stderr.line();
  if (wait.header) stderr.line(styled(printable(wait.header), wait.headerColor));
  stderr.line(
    `${colors.cyan("?")} ${colors.bold(printable(wait.message).trim())} ${colors.dim(`(${printable(wait.step)})`)}`,
  );
  const answer = await (wait.kind === "question" && !wait.options?.length ? askFreely(signal) : choose(wait, signal));
  if (answer)
    stderr.line(
      colors.dim(
        `  ${[answer.decision === "reject" ? "rejected" : (answer.choices?.join(", ") ?? "approved"), answer.comment].filter(Boolean).join(": ")}`,
      ),
    );
  return answer;
}

async function askFreely(signal: AbortSignal): Promise<Answer | undefined> {
  const comment = await askText("Your answer (Esc to answer later)", { signal });
  return comment === undefined ? undefined : { decision: "approve", comment };
}

async function choose(wait: OpenWait, signal: AbortSignal): Promise<Answer | undefined> {
  const menu = menuOf(wait);
  for (;;) {
    const picked = await prompted((options) => show(menu, options), signal);
    if (picked === undefined) return undefined;
    if (picked === "context") {
      stderr.line(`${indent(printable(wait.context ?? "").trimEnd())}\n`);
      continue;
    }
    const rejects = picked[0] === REJECT;
    const needsText = rejects || picked.some(({ allowText }) => allowText);
    const comment = needsText ? await askText(rejects ? "What should change?" : "Your note", { signal }) : "";
    if (comment === undefined) continue;
    if (rejects) return { decision: "reject", comment };
    return { decision: "approve", choices: picked.map(({ key }) => key), comment };
  }
}

function show(menu: Menu, options: PromptOptions): Promise<Picked | symbol | undefined> {
  const render = (): string => (["submit", "cancel"].includes(prompt.state) ? "" : menu.lines().join("\n"));
  const prompt: Prompt<Picked> = new Prompt({ ...options, render }, false);
  prompt.on("key", (text, key) => {
    prompt.value = menu.onKey(text, key);
    if (prompt.value) prompt.state = "submit";
  });
  return prompt.prompt();
}

function menuOf({ kind, options: given, default: defaults = [], multiSelect, context, until }: OpenWait): Menu {
  const { colors } = stderr;
  const options = [...(given?.length ? given : [CONTINUE]), ...(kind === "approval" ? [REJECT] : [])];
  const checked = new Set(options.filter(({ key }) => defaults.includes(key)));
  let cursor = Math.max(
    0,
    options.findIndex((option) => checked.has(option)),
  );
  const hints = ["↑↓ move", multiSelect && "Space toggle", "Enter confirm", context && "? context", "Esc later"];
  const deadline =
    until === undefined ? [] : [colors.dim(`  Ends by itself at ${new Date(until).toLocaleTimeString()}.`)];

  const rowOf = (option: WaitOption, active: boolean): string => {
    const { label = option.key, description, emphasis } = option;
    const box = multiSelect && option !== REJECT ? (checked.has(option) ? "[x] " : "[ ] ") : "";
    const [before, key, after] = splitHotKey(printable(label));
    const text = `${before}${key && (colors.enabled ? colors.underline(key) : `(${key})`)}${after}`;
    const notes = [emphasis && colors.green(`(${emphasis})`), description && colors.dim(printable(description))];
    return [active ? colors.cyan(`❯ ${box}${text}`) : `  ${box}${text}`, ...notes.filter(Boolean)]
      .join(" ")
      .replaceAll("\n", " ");
  };
  const toggle = (option: WaitOption): undefined =>
    void (checked.delete(option) || (option !== REJECT && checked.add(option)));

  return {
    lines: () => [
      ...limitOptions({ options, cursor, style: rowOf, output: stderr.stream, rowPadding: 5 }),
      ...deadline,
      colors.dim(`  ${hints.filter(Boolean).join(" · ")}`),
    ],
    onKey(text, { name }) {
      const current = options[cursor] as WaitOption;
      const hot = options.findIndex(
        ({ label = "" }) => text !== undefined && /&(\S)/.exec(label)?.[1]?.toLowerCase() === text.toLowerCase(),
      );
      if (text === "?" && context) return "context";
      if (name === "up" || name === "down")
        cursor = (cursor + (name === "up" ? options.length - 1 : 1)) % options.length;
      if (name === "space" && multiSelect) return toggle(current);
      if (hot !== -1) {
        cursor = hot;
        return multiSelect ? toggle(options[hot] as WaitOption) : [options[hot] as WaitOption];
      }
      if (name !== "return" && name !== "enter") return undefined;
      const several = multiSelect && current !== REJECT && checked.size > 0;
      return several ? options.filter((option) => checked.has(option)) : [current];
    },
  };
}

/** `style` is words such as `bold yellow`. */
function styled(text: string, style = "bold"): string {
  return style.split(/[\s,]+/).reduce((inner, word) => stderr.colors.styled(word, inner), text);
}
