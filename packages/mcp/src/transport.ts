import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";

/** One message to a line, on stdin and stdout. The SDK's own transport would round big integers. */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onerror?: Transport["onerror"];
  onclose?: Transport["onclose"];
  #partial = "";

  async start(): Promise<void> {
    process.stdin.setEncoding("utf8").on("data", this.#read).on("error", this.#fail);
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve) => process.stdout.write(`${stringifyJson(message)}\n`, () => resolve()));
  }

  async close(): Promise<void> {
    process.stdin.off("data", this.#read).off("error", this.#fail).pause();
    this.onclose?.();
  }

  readonly #fail = (error: unknown): void => this.onerror?.(error as Error);

  readonly #read = (text: string): void => {
    const lines = text.split("\n");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() as string;
    for (const line of lines) {
      try {
        this.onmessage?.(JSONRPCMessageSchema.parse(parseJson(line)));
      } catch (error) {
        this.#fail(error);
      }
    }
  };
}
