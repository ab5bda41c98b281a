import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { LiveView, Rows } from "../src/live-view.js";
import { ask, useLoaded } from "./api.js";
import { Sign } from "./controls.js";
import { duration } from "./format.js";
import { useKept, useKeptScroll } from "./kept.js";

const ROW = 30;
const IN_VIEW = 18;
const SPARE = 10;
/** The server gives 100 rows, from a multiple of this that lies at least as many before the first in view. */
const STRETCH = 30;

/** Only the rows around those in view are fetched and exist, so a run of any length costs the same to show. */
export function Timeline({
  id,
  version,
  facts,
  selected = "",
  onSelect,
}: {
  id: string;
  version: string;
  facts: LiveView["facts"];
  selected?: string;
  onSelect(path: string): void;
}): JSX.Element {
  const [filter, setFilter] = useKept(`${id} filter`, "");
  const [top, setTop] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const fetchRows = (offset: number, path: string): Promise<Rows> =>
    ask("steps", { run: id, text: filter, offset: `${offset}`, selected: path });
  const offset = Math.max(0, Math.floor(top / ROW / STRETCH) - 1) * STRETCH;
  const { data } = useLoaded(JSON.stringify([version, filter, offset, selected]), () => fetchRows(offset, selected));
  const { total = 0, rows = [], offset: first = 0, selected: at = -1 } = data ?? {};
  const from = Math.max(first, Math.min(Math.floor(top / ROW), total - IN_VIEW) - SPARE);
  useKeptScroll(`${id} timeline`, list, data !== undefined);
  const end = useMemo(() => (facts.status === "running" ? Date.now() : (facts.endTime ?? Date.now())), [facts]);
  const share = (milliseconds: number): string => `${(100 * milliseconds) / Math.max(end - facts.startTime, 1)}%`;

  // Keys come faster than rows do, so each goes on from where the last one led.
  const cursor = useRef<{ at: number; pending: number }>({ at, pending: 0 }).current;
  if (cursor.pending === 0 && rows[at - first]?.path === selected) cursor.at = at;
  const onKeyDown = async (event: KeyboardEvent): Promise<void> => {
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: IN_VIEW, PageUp: -IN_VIEW, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const element = list.current;
    if (by === undefined || total === 0 || !element) return;
    event.preventDefault();
    const to = Math.max(0, Math.min(cursor.at + by, total - 1));
    cursor.at = to;
    cursor.pending++;
    element.scrollTop = Math.max(Math.min(element.scrollTop, to * ROW), (to + 1 - IN_VIEW) * ROW);
    const row = rows[to - first] ?? (await fetchRows(to, "").catch(() => undefined))?.rows[0];
    cursor.pending--;
    if (row && cursor.at === to) onSelect(row.path);
  };

  return (
    <div class="timeline">
      <div class="filter">
        <input
          type="search"
          aria-label="Find a step"
          placeholder="Find a step, an action or a status"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <small>
          {total.toLocaleString("en")} {total === 1 ? "step" : "steps"}
        </small>
      </div>
      <div
        ref={list}
        role="listbox"
        aria-label="Steps"
        aria-activedescendant={`row-${at}`}
        tabIndex={0}
        style={{ maxHeight: `${IN_VIEW * ROW}px` }}
        onKeyDown={onKeyDown}
        onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      >
        <div style={{ height: `${total * ROW}px` }}>
          {rows
            .slice(from - first, from - first + IN_VIEW + 2 * SPARE)
            .map(({ path, label, items = [], status, startTime, endTime = end }, place) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              <div
                key={path}
                id={`row-${from + place}`}
                role="option"
                tabIndex={-1}
                aria-selected={path === selected}
                style={{ top: `${(from + place) * ROW}px` }}
                onClick={() => onSelect(path)}
              >
                <Sign status={status} />
                <span class="name" title={path}>
                  <span class="quiet">{items.map((item) => `${item} › `).join("")}</span>
                  {label}
                </span>
                <span class="track">
                  <span
                    class={status}
                    style={{ left: share(startTime - facts.startTime), width: share(endTime - startTime) }}
                  />
                </span>
                <small>{status === "waiting" ? "waiting" : duration(endTime - startTime)}</small>
              </div>
            ))}
        </div>
      </div>
    </div>
  );
}
