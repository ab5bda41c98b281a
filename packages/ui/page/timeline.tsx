import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RunView } from "../src/views.js";
import { Sign } from "./controls.js";
import { duration } from "./format.js";

const ROW = 30;
const IN_VIEW = 18;
const SPARE = 10;

/** Only the rows in view exist, so a run of any length costs the same to show. */
export function Timeline({
  run,
  selected,
  onSelect,
}: {
  run: RunView;
  selected?: string;
  onSelect(path: string): void;
}): JSX.Element {
  const [filter, setFilter] = useState("");
  const [top, setTop] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return wanted
      ? run.rows.filter(({ path, label, items = [], action, status }) =>
          [path, ...items, label, action, status].join(" ").toLowerCase().includes(wanted),
        )
      : run.rows;
  }, [run, filter]);
  const end = useMemo(
    () => (run.status === "running" ? Date.now() : (run.endTime ?? run.rows.at(-1)?.startTime ?? 0)),
    [run],
  );
  const at = useMemo(() => rows.findIndex(({ path }) => path === selected), [rows, selected]);
  const first = Math.max(0, Math.min(Math.floor(top / ROW), rows.length - IN_VIEW) - SPARE);
  const share = (milliseconds: number): string => `${(100 * milliseconds) / Math.max(end - run.startTime, 1)}%`;

  useEffect(() => {
    const element = list.current;
    if (element && at !== -1)
      element.scrollTop = Math.max(Math.min(element.scrollTop, at * ROW), (at + 1 - IN_VIEW) * ROW);
  }, [at]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + IN_VIEW,
      PageUp: at - IN_VIEW,
      Home: 0,
      End: rows.length,
    }[event.key];
    const row = to === undefined ? undefined : rows[Math.max(0, Math.min(to, rows.length - 1))];
    if (!row) return;
    event.preventDefault();
    onSelect(row.path);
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
          {rows.length.toLocaleString("en")} {rows.length === 1 ? "step" : "steps"}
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
        <div style={{ height: `${rows.length * ROW}px` }}>
          {rows
            .slice(first, first + IN_VIEW + 2 * SPARE)
            .map(({ path, label, items = [], status, startTime, endTime = end }, offset) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              <div
                key={path}
                id={`row-${first + offset}`}
                role="option"
                tabIndex={-1}
                aria-selected={path === selected}
                style={{ top: `${(first + offset) * ROW}px` }}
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
                    style={{ left: share(startTime - run.startTime), width: share(endTime - startTime) }}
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
