import { isRecord } from "@catalyst/definition/kit";
import type { Codec } from "../journal/codec.js";
import type { Stored } from "../journal/events.js";
import { type Part, referenceIn } from "../journal/references.js";

/**
 * A playbook's text as it was, from the journal of a release that replaced each of its words that was also in a secret.
 * The secret may have changed since, so such a word is taken from the playbook's `present` text wherever the rest fits.
 */
export function originalText(codec: Codec, stored: Stored, present: unknown): unknown {
  const everywhere = scalarsIn(present);

  const restore = (one: Stored, here: unknown): unknown => {
    const reference = referenceIn(one);
    if (!reference) {
      if (Array.isArray(one)) return one.map((item, at) => restore(item, Array.isArray(here) ? here[at] : undefined));
      if (!isRecord(one)) return one;
      return Object.fromEntries(
        Object.entries(one).map(([key, inner]) => [key, restore(inner, isRecord(here) ? here[key] : undefined)]),
      );
    }
    if ("entries" in reference) {
      const map = isRecord(here) ? here : {};
      const keys = Object.keys(map);
      const entries = reference.entries.map(([key, inner], at) => {
        const name = String(restore(key, keys[at]));
        return [name, restore(inner, map[name])];
      });
      return Object.fromEntries(entries);
    }
    if ("whole" in reference || "integer" in reference) return codec.decode(one);
    const parts = "text" in reference ? reference.text : reference.number;
    const pattern = patternOf(parts);
    const fits = (candidate: unknown): boolean =>
      typeof candidate === ("text" in reference ? "string" : "number") && pattern.test(String(candidate));
    const decoded = codec.decode(one);
    // Away from its place, only a text that has authored parts can be recognised.
    const elsewhere = parts.some((part) => typeof part === "string") ? everywhere.filter(fits) : [];
    if (fits(here)) return here;
    return elsewhere.includes(decoded) ? decoded : (elsewhere[0] ?? decoded);
  };
  return restore(stored, present);
}

function patternOf(parts: Part[]): RegExp {
  const pieces = parts.map((part) => (typeof part === "string" ? part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&") : ".+"));
  return new RegExp(`^${pieces.join("")}$`, "s");
}

function scalarsIn(data: unknown): unknown[] {
  return typeof data === "object" && data !== null ? Object.values(data).flatMap(scalarsIn) : [data];
}
