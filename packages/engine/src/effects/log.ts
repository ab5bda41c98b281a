import type { ActionContext, LogLevel, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";

export interface LogConfig {
  /** The text to log. */
  message: string;
  /** The component that the entry is about. */
  source?: string;
  /** What that component was doing. */
  action?: string;
  /** Any value to keep with the entry. */
  data?: unknown;
}

abstract class Log implements PlaybookAction<LogConfig> {
  static readonly primaryProperty = "message";
  static readonly readOnly = true;
  static readonly quiet = true;
  protected abstract readonly level: LogLevel;

  readonly takesBigIntegers = true;

  async execute({ message, ...details }: LogConfig, { logger }: ActionContext): Promise<PlaybookActionResult> {
    logger[this.level](message, details);
    return {};
  }
}

/** Logs an error. The run goes on. */
export class LogErrorAction extends Log {
  protected readonly level = "error";
}

/** Logs a warning. */
export class LogWarningAction extends Log {
  protected readonly level = "warning";
}

/** Logs a message. */
export class LogInfoAction extends Log {
  protected readonly level = "info";
}

/** Logs a message that `-v` shows. */
export class LogVerboseAction extends Log {
  protected readonly level = "verbose";
}

/** Logs a message that `-vv` shows. */
export class LogDebugAction extends Log {
  protected readonly level = "debug";
}

/** Logs a message that `-vvv` shows. */
export class LogTraceAction extends Log {
  protected readonly level = "trace";
}
