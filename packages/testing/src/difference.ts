import { textOf } from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";

const SHOWN = 600;

/** How `actual` departs from `expected`, a paragraph for each place. Empty if it matches. */
export function differences(expected: unknown, actual: unknown, at: string): string[] {
  const differs = (wanted = show(expected)): string[] => [`${at}\n- expected: ${wanted}\n+ received: ${show(actual)}`];
  if (isRecord(expected) && "$contains" in expected) {
    const missing = [expected.$contains]
      .flat()
      .filter((part) =>
        Array.isArray(actual)
          ? actual.every((item) => differences(part, item, at).length > 0)
          : !textOf(actual).includes(textOf(part)),
      );
    return missing.length > 0 ? differs(`something with ${missing.map(show).join(" and ")}`) : [];
  }
  if (isRecord(expected) && "$matches" in expected)
    return actual != null && new RegExp(String(expected.$matches)).test(textOf(actual))
      ? []
      : differs(`text that matches /${expected.$matches}/`);
  if (isRecord(expected)) {
    // An empty map would otherwise match every map, and check nothing.
    if (!isRecord(actual) || (Object.keys(expected).length === 0 && Object.keys(actual).length > 0)) return differs();
    return Object.entries(expected).flatMap(([key, inner]) =>
      differences(inner, Object.hasOwn(actual, key) ? actual[key] : undefined, `${at}.${key}`),
    );
  }
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return differs();
    return expected.flatMap((inner, index) => differences(inner, actual[index], `${at}.${index}`));
  }
  if ((expected ?? null) === (actual ?? null)) return [];
  if (typeof expected === "bigint" && String(expected) === textOf(actual)) return [];
  if (typeof expected !== "string" || typeof actual !== "string" || !expected.trim().includes("\n")) return differs();
  const [wanted, found] = [expected.split("\n"), actual.split("\n")];
  const first = wanted.findIndex((line, index) => line !== found[index]);
  const line = first === -1 ? wanted.length : first;
  return [`${at}, line ${line + 1}\n- expected: ${show(wanted[line])}\n+ received: ${show(found[line])}`];
}

function show(value: unknown): string {
  const text = stringifyJson(value) ?? "nothing";
  return text.length > SHOWN ? `${text.slice(0, SHOWN)}… (${text.length} characters)` : text;
}
