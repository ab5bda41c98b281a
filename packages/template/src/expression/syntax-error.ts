import { CatalystError } from "@catalyst/definition";

const GUIDANCE = "Write one JavaScript expression between ${{ and }}, or $\\{{ for the literal text.";

export function syntaxError(message: string, offset: number, length: number, guidance = GUIDANCE): CatalystError {
  const error = new CatalystError(message, "InvalidExpression", guidance);
  error.metadata = { offset, length };
  return error;
}
