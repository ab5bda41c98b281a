import type { Shape } from "@catalyst/definition";

const TEXT: Shape = { type: "string" };

/** A script's last command, where that is known to print no line break at its end. */
const LEAVES_NONE =
  /(?:\bprintf\s(?!.*\\n)|\becho\s+-\w*n|\btr\s+-\w*d|\bhead\s+-c|\bjq\s+-\w*j|\bbase64\s+-w\s*0|-NoNewline\b)[^|\n]*\s*$/i;

/** The shape of a shell step's value, from its config as it was written. */
export function shapeOfCommand({ code, output }: { code?: unknown; output?: unknown }): Shape {
  if (output === "text") return TEXT;
  if (output === "lines") return { type: "array", items: TEXT };
  if (output !== undefined) return {};
  const endsInLineBreak = "Give that step `output: text`, and read the step itself.";
  const stdout = LEAVES_NONE.test(String(code)) ? TEXT : { ...TEXT, endsInLineBreak };
  return {
    type: "object",
    properties: { stdout, stderr: TEXT, exitCode: { type: "number" } },
    additionalProperties: false,
  };
}
