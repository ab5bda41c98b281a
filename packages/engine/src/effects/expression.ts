import type { PlaybookAction, PlaybookActionResult } from "@catalyst/definition";

export interface ExpressionConfig {
  /** A placeholder, or an expression without braces. */
  condition: boolean;
}

/** Gives true or false. As a gate, it passes when the condition holds. */
export class ExpressionAction implements PlaybookAction<ExpressionConfig> {
  static readonly primaryProperty = "condition";
  static readonly properties = { condition: "condition" } as const;
  static readonly readOnly = true;
  static readonly quiet = true;

  async execute({ condition }: ExpressionConfig): Promise<PlaybookActionResult<boolean>> {
    return { value: condition };
  }
}
