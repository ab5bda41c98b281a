import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LogPiece } from "../src/log.js";
import { ask, useLoaded } from "./api.js";

/** Past this many characters the page shows one piece at a time, since a browser would crawl. */
const LONGEST = 2_000_000;
const NEAR = 8;

/** A step's output. It follows the end for as long as the reader stays there, and every part of it can be reached. */
export function Log({ query, live }: { query: Record<string, string>; live: boolean }): JSX.Element | null {
  const [place, setPlace] = useState<{ from?: string; before?: string }>({});
  const atEnd = Object.keys(place).length === 0;
  const load = async (last?: LogPiece): Promise<LogPiece> => {
    if (!last) return ask("log", { ...query, ...place });
    const next = await ask<LogPiece>("log", { ...query, from: `${last.to}` });
    if (next.to === last.to) return last;
    const text = last.text + next.text;
    return text.length > LONGEST ? ask("log", query) : { ...next, from: last.from, text };
  };
  const { data } = useLoaded(JSON.stringify(place), load, live && atEnd);
  const box = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (box.current && (follows.current || !atEnd)) box.current.scrollTop = place.from ? 0 : box.current.scrollHeight;
  }, [data]);
  if (!data || data.size === 0) return null;

  const { text, from, to, size } = data;
  const go = (label: string, can: boolean, next: typeof place): JSX.Element => {
    const onClick = (): void => {
      follows.current = true;
      setPlace(next);
    };
    return (
      <button type="button" class="plain" disabled={!can} onClick={onClick}>
        {label}
      </button>
    );
  };
  const onScroll = (event: Event): void => {
    const { scrollTop, clientHeight, scrollHeight } = event.currentTarget as HTMLElement;
    follows.current = scrollTop + clientHeight >= scrollHeight - NEAR;
  };
  return (
    <div class="field">
      <small>{query.stream}</small>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that */}
      <pre ref={box} role="log" aria-live="off" aria-label={query.stream} tabIndex={0} onScroll={onScroll}>
        {text}
      </pre>
      {(from > 0 || !atEnd) && (
        <div class="buttons pager">
          {go("First", from > 0, { from: "0" })}
          {go("Earlier", from > 0, { before: `${from}` })}
          <small>{Math.round((100 * to) / size)}%</small>
          {go("Later", !atEnd && to < size, { from: `${to}` })}
          {go("Last", !atEnd, {})}
        </div>
      )}
    </div>
  );
}
