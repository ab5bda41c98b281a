import { CatalystError } from "@catalyst/definition";
import { described, type Piece } from "./piece.js";

const IN_AUTHORITY = /^\s*(?:[a-z][a-z\d+.-]*:)?\/\/([^/\\?#]*)$/i;
// A pattern with Unicode classes takes a millisecond to build, so these are built when they are first used.
const hostTextPattern = (): RegExp => /^[\p{L}\p{N}_.-]*$/u;
const wholeHostPattern = (): RegExp => /^(?:[\p{L}\p{N}_.-]+|\[[\da-f:.]+\])(?::\d+)?$/iu;
const DOT_SEGMENT = /^(?:\.|%2e){1,2}$/i;

export function joinUrl(pieces: Piece[]): string {
  let url = "";
  const inPath: { piece: Piece; start: number }[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (piece.confined === undefined) {
      url += piece.text;
      continue;
    }
    const later = pieces.slice(index + 1).filter(({ confined }) => confined === undefined);
    const ahead = later.map(({ text }) => text).join("");
    const authority = IN_AUTHORITY.exec(url)?.[1];
    if (authority !== undefined) url += inAuthority(piece, authority, ahead.split(/[/\\?#]/, 1)[0] as string);
    else if (/^[a-z]*$/i.test(url) && /^[a-z]*:\/\//i.test(ahead)) url += checked(piece, /^[a-z]*$/i, "scheme");
    else {
      if (!/[?#]/.test(url)) inPath.push({ piece, start: url.lastIndexOf("/") + 1 });
      url += encoded(piece);
    }
  }
  // No encoding hides "." or ".." from a URL parser.
  for (const { piece, start } of inPath) {
    if (DOT_SEGMENT.test(url.slice(start).split(/[/\\?#]/, 1)[0] as string)) throw urlEscape(piece, "path");
  }
  return url;
}

/** `before` and `after` are the rest of `user:password@host:port`. */
function inAuthority(piece: Piece, before: string, after: string): string {
  if (after.includes("@")) return encoded(piece);
  const host = before.slice(before.lastIndexOf("@") + 1);
  if (host.startsWith("[") && !host.includes("]")) return checked(piece, /^[\da-f:.]+$/i, "host");
  if (/:\d*$/.test(host)) return checked(piece, /^\d+$/, "port");
  const endsHost = after === "" || after.startsWith(":");
  if (!endsHost) return checked(piece, hostTextPattern(), "host");
  if (host === "") return checked(piece, wholeHostPattern(), "host");
  // After `example.com`, any text at all would make another host.
  return checked(piece, /[.-]$/.test(host) ? hostTextPattern() : /^$/, "host");
}

function checked(piece: Piece, allowed: RegExp, part: string): string {
  if (!allowed.test(piece.text)) throw urlEscape(piece, part);
  return piece.text;
}

function encoded({ text }: Piece): string {
  // Half of a surrogate pair has no encoding. A URL parser replaces it in the same way.
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD"));
}

function urlEscape(piece: Piece, part: string): CatalystError {
  return new CatalystError(
    `${described(piece)} would change the URL's ${part}.`,
    "UrlEscape",
    "A value inside a URL fills one place in it. If it is meant to do more, write ${{ raw(…) }}.",
  );
}
