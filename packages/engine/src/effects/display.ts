import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";

export interface DisplayConfig {
  /** The text to show. */
  message?: string;
}

/** Shows text as it is, at any log level. */
export class DisplayAction implements PlaybookAction<DisplayConfig> {
  static readonly primaryProperty = "message";
  static readonly readOnly = true;
  static readonly quiet = true;

  readonly takesBigIntegers = true;

  async execute({ message = "" }: DisplayConfig, { logger }: ActionContext): Promise<PlaybookActionResult> {
    logger.display(message);
    return {};
  }
}
