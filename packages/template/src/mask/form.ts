import { ENCODINGS } from "./encodings.js";
import { type Hit, LINE_BREAK } from "./search.js";

// A form is `encoding|breaks|skip`, less any empty ending. `breaks` lists the line breaks as `place=text`, and `skip`
// counts the leading characters that an overlapping match already covers. None of it tells anything of the secret.

export function formOf({ start, end, needle }: Hit, text: string, skip: number): string | undefined {
  const found = needle.wraps ? [...text.slice(start, end).matchAll(LINE_BREAK)] : [];
  const breaks = found.map((lineBreak) => `${lineBreak.index}=${encodeURIComponent(lineBreak[0])}`);
  return `${needle.encoding}|${breaks.join(",")}|${skip || ""}`.replace(/\|+$/, "") || undefined;
}

export function inForm(secret: string, form = ""): string | undefined {
  const [encoding = "", breaks, skip] = form.split("|");
  const encoded = ENCODINGS.get(encoding)?.(secret);
  if (encoded === undefined) return undefined;
  let text = "";
  let used = 0;
  for (const lineBreak of breaks ? breaks.split(",") : []) {
    const [place, characters = ""] = lineBreak.split("=");
    const line = encoded.slice(used, used + Number(place) - text.length);
    used += line.length;
    text += line + decodeURIComponent(characters);
  }
  return (text + encoded.slice(used)).slice(Number(skip ?? 0));
}
