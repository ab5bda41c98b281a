import { isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import { messageOf, parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

/** A result that is to be marked as an error, and still says all that it would have. */
export class Refused {
  constructor(readonly data: object) {}
}

export type AddTool = <TShape extends z.ZodRawShape>(
  name: string,
  about: { description: string; input: TShape; readOnly?: boolean },
  work: (input: z.infer<z.ZodObject<TShape>>) => Promise<object>,
) => void;

/** Every tool gives one JSON object, as structured content and as text. `calls` holds those under way. */
export function toolsOf(server: McpServer, calls: Set<Promise<unknown>>): AddTool {
  return (name, { description, input, readOnly = false }, work) => {
    // A misspelled argument is an error, and not quietly dropped.
    const inputSchema: z.ZodType = z.strictObject(input);
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: readOnly } }, async (given) => {
      const call = work(given as never).catch(refusal);
      calls.add(call);
      const result = await call.finally(() => calls.delete(call));
      const text = stringifyJson(result instanceof Refused ? result.data : result, null, 2);
      const reply: CallToolResult = {
        content: [{ type: "text", text }],
        structuredContent: parseJson(text) as Record<string, unknown>,
      };
      return result instanceof Refused ? { ...reply, isError: true } : reply;
    });
  };
}

function refusal(thrown: unknown): Refused {
  const error = isCatalystError(thrown) ? thrown.toJSON() : { code: "InternalError", message: messageOf(thrown) };
  const diagnostics = isDiagnosticsError(thrown) ? thrown.diagnostics.filter(({ hint }) => !hint) : undefined;
  return new Refused({ error, diagnostics });
}
