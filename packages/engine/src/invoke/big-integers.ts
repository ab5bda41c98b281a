import { isRecord } from "@catalyst/definition/kit";
import { mapList, mapValues } from "../journal/references.js";

/** For an action that has not asked for bigints, on which its own `JSON.stringify` would throw. */
export function withBigIntegersAsText(data: unknown): unknown {
  if (typeof data === "bigint") return String(data);
  if (Array.isArray(data)) return mapList(data, withBigIntegersAsText);
  return isRecord(data) ? mapValues(data, withBigIntegersAsText) : data;
}
