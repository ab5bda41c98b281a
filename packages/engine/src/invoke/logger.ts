import { LOG_LEVELS, type Logger, textOf } from "@catalyst/definition";
import type { Logged } from "../journal/events.js";
import { mapValues } from "../journal/references.js";
import { toData } from "../values/data.js";
import type { Invocation, Runtime } from "./invocation.js";

export function createLogger(keep: (entry: Logged) => void): Logger {
  const logger: Partial<Logger> = {
    display: (message) =>
      keep({ level: "info", source: "Playbook", action: "display", message: textOf(message), display: true }),
  };
  for (const level of LOG_LEVELS) {
    logger[level] = (message, { source = "Playbook", action = "Playbook", data } = {}) =>
      keep({ level, source, action, message: textOf(message), ...(data === undefined ? {} : { data: toData(data) }) });
  }
  return logger as Logger;
}

/** Tells listeners of an entry, masked. */
export function announceEntry(runtime: Runtime, { path: step, trace }: Invocation, entry: Logged): void {
  const { display, ...shown } = mapValues(entry, (field) => runtime.codec.mask(field, trace)) as Logged;
  const timestamp = new Date(runtime.parts.host.now()).toISOString();
  runtime.emit(
    display
      ? { type: "display", step, message: shown.message }
      : { type: "log", entry: { ...shown, level: entry.level, step, timestamp } },
  );
}
