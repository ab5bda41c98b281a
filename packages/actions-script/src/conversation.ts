import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  type ActionContext,
  CatalystError,
  type Channel,
  PATH_PROTOCOLS,
  type PlaybookActionResult,
  textOf,
} from "@catalyst/definition";
import type { Slot } from "@catalyst/definition/kit";
import { isUnusable, parseJson, pathInProject, stringifyJson, textFromBytes } from "@catalyst/definition/kit";
import type { Opening, Request } from "./runner/protocol.js";

/** Our side of the talk with the runner. A variable crosses only if the script asks for it. */
export class Conversation {
  /** Set once the script has returned or thrown. */
  result: PlaybookActionResult | undefined;
  readonly #values: Opening["values"];
  readonly #slots: Slot[];
  readonly #context: ActionContext;
  /** The variables that the script has read or set. */
  readonly #known = new Map<string, unknown>();

  constructor(slots: Slot[], context: ActionContext) {
    this.#values = slots.map(({ marker, value }) => ({ marker, value, text: textOf(value) }));
    this.#slots = slots;
    this.#context = context;
  }

  /** Whether a placeholder, or a variable that `code` gets by its name, holds a big integer. */
  givesBigIntegers(code: string): boolean {
    const names = Array.from(code.matchAll(/\bget\(\s*(["'`])([\w$-]+)[\w$.-]*\1/g), (match) => match[2] as string);
    return holdsBigInteger(this.#values) || names.some((name) => holdsBigInteger(this.#variable(name)));
  }

  begin(code: string, channel: Channel): void {
    let pending: Uint8Array[] = [];
    channel.onData((data) => {
      let start = 0;
      for (let end = data.indexOf(10); end >= 0; end = data.indexOf(10, start)) {
        this.#handle(parseJson(Buffer.concat([...pending, data.subarray(start, end)]).toString()) as Request, channel);
        pending = [];
        start = end + 1;
      }
      pending.push(data.subarray(start));
    });
    const opening: Opening = { code, values: this.#values, valueBytes: this.#context.limits.valueBytes };
    channel.write(`${stringifyJson(opening)}\n`);
  }

  #handle(request: Request, channel: Channel): void {
    if (request.type === "get") channel.write(`${replyWith(this.#get(request.name))}\n`);
    else if (request.type === "return") this.result ??= { value: request.value };
    else if (request.type === "fail") {
      this.result ??= { error: new CatalystError(request.message, request.code, request.guidance) };
    } else {
      this.#known.set(request.name, request.value);
      this.#context.variables.set(request.name, request.value);
    }
  }

  #get(name: string): unknown {
    // By now the `xe://product` in `get('xe://product')` has become a path. As in an expression, it gives the content.
    const isProtocol = ({ source }: Slot): boolean =>
      PATH_PROTOCOLS.some((protocol) => source.startsWith(`${protocol}://`));
    if (this.#slots.some((slot) => isProtocol(slot) && slot.value === name)) return contentOf(name, this.#context.root);
    const whole = this.#variable(name);
    if (whole !== undefined || !name.includes(".")) return whole;
    const [variable = "", ...keys] = name.split(".");
    return keys.reduce((value: unknown, key, index) => {
      if (value !== undefined && value !== null && Object.hasOwn(value, key)) return Reflect.get(Object(value), key);
      return index === 0 && key === "value" && variable !== "inputs" ? value : undefined;
    }, this.#variable(variable));
  }

  #variable(name: string): unknown {
    if (!this.#known.has(name)) this.#known.set(name, this.#context.variables.get(name));
    return this.#known.get(name);
  }
}

function holdsBigInteger(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(holdsBigInteger)
    : typeof value === "bigint";
}

/** Unusable values go under a key that is made for this reply, so that no data can pose as one. */
function replyWith(value: unknown): string {
  let unusableKey: string | undefined;
  const json = stringifyJson(value, (_key, inner: unknown) => {
    if (!isUnusable(inner)) return inner;
    unusableKey ??= randomUUID();
    return { [unusableKey]: inner.$unusable };
  });
  return `${unusableKey ?? ""} ${json === undefined ? "{}" : `{"value":${json}}`}`;
}

function contentOf(path: string, root: string): string | undefined {
  try {
    return textFromBytes(readFileSync(path), { name: pathInProject(root, path) });
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
