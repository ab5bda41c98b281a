import type { Machine } from "@catalyst/definition";
import { settingsOf } from "../settings.js";
import { PRICES, type Price } from "./models.js";

/** Tokens by kind. `input` includes those read from a cache. */
export interface Usage {
  input: number;
  output: number;
  cached: number;
}

/** The project's own price comes first. */
export function priceOf(model: string | undefined, machine: Pick<Machine, "settings">): Price | undefined {
  const tables = [settingsOf(machine).prices ?? {}, ...Object.values(PRICES)];
  return model === undefined ? undefined : tables.find((table) => Object.hasOwn(table, model))?.[model];
}

/** The dollars for one request. */
export function costOf({ input, output, cached }: Usage, price: Price): number {
  const rate = price.long && input > price.long.above ? price.long : price;
  return ((input - cached) * rate.input + cached * (rate.cachedInput ?? rate.input) + output * rate.output) / 1e6;
}
