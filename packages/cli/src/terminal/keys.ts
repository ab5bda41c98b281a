import { emitKeypressEvents, type Key } from "node:readline";
import { printable, stderr } from "./io.js";

/** One screenful of a question: what it shows, and what a key does. `onKey` ends it by giving a result. */
export interface Screen<T> {
  render(): string[];
  onKey(text: string | undefined, key: Key): { result: T } | undefined;
}

/** Shows a screen until it gives a result, and then wipes it. Undefined if `signal` aborts or the input ends. */
export function show<T>(screen: Screen<T>, signal?: AbortSignal): Promise<T | undefined> {
  const { stdin } = process;
  let rows = 0;
  const wipe = (): string => (rows > 0 ? `\x1b[${rows}A\r\x1b[J` : "");
  const draw = (): void => {
    const lines = screen.render();
    // With wrapping off, each line is one row, however long it is.
    stderr.write(`${wipe()}\x1b[?7l${lines.map((line) => `${line}\n`).join("")}\x1b[?7h`);
    rows = lines.length;
  };

  return new Promise((resolve) => {
    const end = (result?: T): void => {
      stdin.off("keypress", onKey).off("end", onAbort).setRawMode(false).pause();
      signal?.removeEventListener("abort", onAbort);
      stderr.write(wipe());
      resolve(result);
    };
    const onAbort = (): void => end();
    const onKey = (text: string | undefined, key: Key): void => {
      // Raw mode turns Ctrl-C into a key.
      if (key.ctrl && key.name === "c") return void process.kill(process.pid, "SIGINT");
      const ended = key.ctrl && key.name === "d" ? { result: undefined } : screen.onKey(text, key);
      if (ended) end(ended.result);
      else draw();
    };
    if (signal?.aborted) return resolve(undefined);
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on("keypress", onKey).on("end", onAbort).resume();
    signal?.addEventListener("abort", onAbort);
    draw();
  });
}

/** Asks for one line of text. Undefined after Escape. */
export function askText(
  label: string,
  { secret = false, signal }: { secret?: boolean; signal?: AbortSignal } = {},
): Promise<string | undefined> {
  const { colors, stream } = stderr;
  const typed: string[] = [];
  let cursor = 0;
  const render = (): string[] => {
    const cells = [...typed.map((character) => (secret ? "•" : character)), " "];
    const shown = cells.with(cursor, colors.enabled ? colors.inverse(cells[cursor]) : `▏${cells[cursor]}`);
    return [
      `${colors.cyan("?")} ${label}`,
      `  ${shown.slice(Math.max(0, cursor - (stream.columns || 80) + 6)).join("")}`,
    ];
  };
  const onKey: Screen<string | undefined>["onKey"] = (text, { name, ctrl, meta }) => {
    if (name === "return" || name === "enter") return { result: typed.join("") };
    if (name === "escape") return { result: undefined };
    if (name === "backspace") typed.splice(Math.max(0, cursor - 1), cursor-- > 0 ? 1 : 0);
    else if (name === "delete") typed.splice(cursor, 1);
    else if (name === "left" || name === "right") cursor += name === "left" ? -1 : 1;
    else if (name === "home" || name === "end") cursor = name === "home" ? 0 : typed.length;
    else if (ctrl && name === "u") typed.length = 0;
    else if (text && !ctrl && !meta && printable(text) === text) typed.splice(cursor++, 0, text);
    cursor = Math.max(0, Math.min(cursor, typed.length));
    return undefined;
  };
  return show({ render, onKey }, signal);
}
