import type { FlowContext, Outcome, PlaybookFlow } from "@catalyst/definition";

export interface ThrowConfig {
  /** The error's code, which `catch` and `errorPolicy` match. */
  code: string;
  /** What happened. */
  message?: string;
  /** What to do about it. */
  guidance?: string;
  /** Details for a handler, which reads them as `$error.metadata`. */
  metadata?: Record<string, unknown>;
}

/** Fails with an error of your own. */
export class ThrowFlow implements PlaybookFlow<ThrowConfig> {
  static readonly primaryProperty = "code";
  static readonly does = { ends: "failed" } as const;

  async run(
    { code, message = `The playbook threw ${code}.`, ...rest }: ThrowConfig,
    flow: FlowContext,
  ): Promise<Outcome> {
    return flow.fail({ code, message, ...rest });
  }
}
