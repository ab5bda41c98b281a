import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MARKS, tallyOf } from "../src/graph/marks.js";
import type { LiveView } from "../src/live-view.js";

export function Graph({
  layout,
  boxes: texts,
  selected,
  onSelect,
}: Pick<LiveView, "layout" | "boxes"> & {
  selected?: string;
  onSelect(path: string): void;
}): JSX.Element {
  const { width, height, places, arrows, labels } = layout;
  const boxes = places.map((place, at) => ({ ...place, ...(texts[at] as LiveView["boxes"][number]) }));
  const frame = useRef<HTMLDivElement>(null);
  const chosen = boxes.find(({ path }) => path !== undefined && path === selected);
  useEffect(() => {
    const element = frame.current;
    if (!element || !chosen) return;
    const hidden = chosen.y < element.scrollTop || chosen.y + 48 > element.scrollTop + element.clientHeight;
    element.scrollTo(
      chosen.x + chosen.width / 2 - element.clientWidth / 2,
      hidden ? chosen.y - element.clientHeight / 2 : element.scrollTop,
    );
  }, [chosen?.path]);

  return (
    <div class="graph" ref={frame}>
      <svg width={width} height={height} aria-label="The steps of the run">
        {boxes.map(({ x, y, width, height, title, detail, status, path, rounds, counts, group }) => {
          const choose = (event: Event): void => {
            if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") return;
            event.preventDefault();
            if (path) onSelect(path);
          };
          const button = path
            ? {
                role: "button" as const,
                tabindex: 0,
                "aria-label": `${title}, ${status}`,
                "aria-pressed": path === selected,
                onClick: choose,
                onKeyDown: choose,
              }
            : {};
          return (
            <g
              key={`${x} ${y}`}
              class={`box ${status ?? "pending"} ${group ? "group" : ""}`}
              transform={`translate(${x} ${y})`}
              {...button}
            >
              <rect width={width} height={height} rx={8} />
              <text x={12} y={21} class="mark">
                {MARKS[status ?? ""]?.sign ?? "○"}
              </text>
              <text x={30} y={21} class="title">
                {title}
              </text>
              {rounds > 1 && (
                <text x={width - 10} y={21} class="rounds">
                  {tallyOf({ rounds, counts })}
                </text>
              )}
              <text x={30} y={37} class="detail">
                {detail}
              </text>
            </g>
          );
        })}
        <path d={arrows.join("")} />
        {labels.map(({ x, y, text }) => (
          <text key={`${x} ${y}`} x={x} y={y} class="lane">
            {text}
          </text>
        ))}
      </svg>
    </div>
  );
}
