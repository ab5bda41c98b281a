import { CatalystError } from "@catalyst/definition";
import type { Visitor } from "../services.js";

/** They come from the query of a GET, and the body of a POST. */
export type Fields = Record<string, unknown>;
export type Route = (fields: Fields, visitor: Visitor) => Promise<unknown>;

export function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  throw invalid(name);
}

export function optionalText(fields: Fields, name: string): string | undefined {
  return fields[name] === undefined ? undefined : text(fields, name);
}

export function optionalCount(fields: Fields, name: string): number | undefined {
  if (!fields[name]) return undefined;
  if (/^\d{1,15}$/.test(text(fields, name))) return Number(fields[name]);
  throw invalid(name);
}

export function invalid(name: string): CatalystError {
  return new CatalystError(`The request has no valid "${name}".`, "InvalidRequest");
}
