import { parseJson } from "@catalyst/definition/kit";

const FENCE = /^[ \t]*(`{3,}|~{3,})[ \t]*(\w*)[ \t]*\r?\n([\s\S]*?)\r?\n[ \t]*\1[ \t]*$/gm;
/** Beyond this many brackets that open no JSON, a text is taken to hold no more. */
const MOST_FALSE_STARTS = 200;

interface Found {
  value: unknown;
  start: number;
  end: number;
  fenced?: boolean;
}

/** The answer alone, for a model that thinks aloud between tags before it. Some servers leave the opening tag out. */
export function withoutThinking(reply: string): string {
  const [thought] = /^\s*(?:<(think|thinking)>[\s\S]*?<\/\1>\s*)+/.exec(reply) ?? [];
  if (thought) return reply.slice(thought.length);
  const closing = /^<\/think>\s*/m.exec(reply);
  const before = reply.slice(0, closing?.index);
  return closing && !/<think>|```/.test(before) ? reply.slice(closing.index + closing[0].length) : reply;
}

/**
 * The JSON that an answer is, bare or in a code fence. With `amidProse`, also that which an answer holds. A draft comes
 * before the answer, so the last one counts, and one that stands apart counts before one within a sentence.
 */
export function jsonIn(answer: string, { amidProse }: { amidProse: boolean }): { value: unknown } | undefined {
  const text = answer.trim();
  const whole = parsed(text);
  if (whole) return whole;
  const fences = Array.from(text.matchAll(FENCE), ({ 0: all, 2: language = "", 3: body = "", index }) => ({
    json: /^(json\w*)?$/i.test(language) ? parsed(body) : undefined,
    start: index,
    end: index + all.length,
  }));
  const fenced = fences.flatMap(({ json, start, end }): Found[] =>
    json ? [{ ...json, start, end, fenced: true }] : [],
  );
  if (!amidProse) return valueAlone(fenced.find(({ start, end }) => end - start === text.length));

  const bare = bracketed(text).filter((one) => !fenced.some(({ start, end }) => one.start >= start && one.start < end));
  const inOtherCode = (one: Found): boolean => fences.some(({ start, end }) => one.start > start && one.start < end);
  const standsApart = (one: Found): boolean =>
    one.fenced ||
    (!inOtherCode(one) &&
      /(^|[\n:])\s*$/.test(text.slice(Math.max(0, one.start - 40), one.start)) &&
      /^\.?[ \t]*(\r?\n|$)/.test(text.slice(one.end)));
  const all = [...fenced, ...bare].sort((a, b) => a.start - b.start);
  const ending = all.findLast(({ value, end }) => !Array.isArray(value) && /^[.`\s]*$/.test(text.slice(end)));
  // A list in a sentence may be no more than a reference, such as [1].
  const holdsMap = ({ start, end }: Found): boolean => text.slice(start, end).includes('"');
  return valueAlone(
    (ending && holdsMap(ending) && !inOtherCode(ending) ? ending : undefined) ??
      all.findLast(standsApart) ??
      all.findLast(holdsMap) ??
      all.at(-1),
  );
}

/** The value of a step with `return` and no schema. `wish` is what the author asked for. */
export function dataOrText(answer: string, wish: string): unknown {
  const json = jsonIn(answer, { amidProse: /\bjson\b/i.test(wish) });
  // A version such as 1.30 would come back as another.
  const altered = typeof json?.value === "number" && !answer.split(/\s+/).includes(String(json.value));
  return json && !altered ? json.value : answer;
}

function valueAlone(found: Found | undefined): { value: unknown } | undefined {
  return found && { value: found.value };
}

function parsed(text: string): { value: unknown } | undefined {
  try {
    return { value: parseJson(text) };
  } catch {
    return undefined;
  }
}

/** The outermost maps and lists in a text. */
function bracketed(text: string): Found[] {
  const found: Found[] = [];
  const opening = /\{\s*["}]|\[\s*(?:["{[\]\d-]|true|false|null)/g;
  let falseStarts = 0;
  for (let match = opening.exec(text); match && falseStarts < MOST_FALSE_STARTS; match = opening.exec(text)) {
    const start = match.index;
    const end = endOfBrackets(text, start);
    const json = end === undefined ? undefined : parsed(text.slice(start, end));
    if (json && end) found.push({ ...json, start, end });
    else falseStarts++;
    // A part of broken JSON is not the answer, so what never closes takes the rest of its paragraph with it.
    const paragraph = text.indexOf("\n\n", start);
    opening.lastIndex = end ?? (paragraph < 0 ? text.length : paragraph);
  }
  return found;
}

function endOfBrackets(text: string, start: number): number | undefined {
  const token = /"(?:[^"\\\n]|\\.)*"|[[\]{}]/g;
  token.lastIndex = start;
  for (let depth = 0, match = token.exec(text); match; match = token.exec(text)) {
    if (match[0].length > 1) continue;
    depth += "[{".includes(match[0]) ? 1 : -1;
    if (depth === 0) return token.lastIndex;
  }
  return undefined;
}
