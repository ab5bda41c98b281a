import { parseJson } from "@catalyst/definition/kit";

const FENCE = /^[ \t]*(`{3,}|~{3,})[ \t]*(\w*)[ \t]*\r?\n([\s\S]*?)\r?\n[ \t]*\1[ \t]*$/gm;

/**
 * The JSON that an answer is, bare or in a code fence. With `amidProse`, also that which an answer holds: its last
 * fence, or the stretch from its first bracket to its last.
 */
export function jsonIn(answer: string, { amidProse }: { amidProse: boolean }): { value: unknown } | undefined {
  const text = answer.trim();
  const fences = [...text.matchAll(FENCE)].filter(([, , language]) => /^(json\w*)?$/i.test(language ?? ""));
  const candidates = [text];
  if (amidProse || fences[0]?.[0] === text) candidates.push(...fences.map(([, , , body = ""]) => body).reverse());
  if (amidProse) {
    const stretches = ["{}", "[]"].map(([open = "", close = ""]) =>
      text.slice(Math.max(0, text.indexOf(open)), text.lastIndexOf(close) + 1),
    );
    candidates.push(...stretches.sort((a, b) => b.length - a.length));
  }
  for (const candidate of candidates) {
    try {
      return { value: parseJson(candidate) };
    } catch {}
  }
  return undefined;
}

/** The value of a step with `return` and no schema. `wish` is what the author asked for. */
export function dataOrText(answer: string, wish: string): unknown {
  const json = jsonIn(answer, { amidProse: /\bjson\b/i.test(wish) && /^[ \t]*(```|~~~)/m.test(answer) });
  // A version such as 1.30 would come back as another.
  const altered = typeof json?.value === "number" && !answer.split(/\s+/).includes(String(json.value));
  return json && !altered ? json.value : answer;
}
