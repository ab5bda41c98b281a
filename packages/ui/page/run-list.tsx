import type { RunSummary } from "@catalyst/definition";
import type { JSX } from "preact";
import { Badge, Sign } from "./controls.js";
import { ago, linkTo, price } from "./format.js";

export const PAGE = 50;

export function RunList({
  title,
  count,
  runs,
}: {
  title: string;
  count?: number;
  runs: RunSummary[];
}): JSX.Element | null {
  if (runs.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title}
        {count !== undefined && ` · ${count.toLocaleString("en")}`}
      </h3>
      <ul class="card runs">
        {runs.map(({ runId, playbookName, status, startTime, waiting, error, currentStepName, inputs, ...more }) => {
          const shown = waiting?.[0]?.kind === "queued" ? "queued" : status;
          return (
            <li key={runId}>
              <a href={linkTo(runId)}>
                <Sign status={status} />
                <span class="what">
                  <strong>{playbookName}</strong>
                  <small>{runId}</small>
                </span>
                <span class="why">
                  <span>
                    {more.held ??
                      waiting?.[0]?.message ??
                      error?.message ??
                      (status === "running" ? currentStepName : "")}
                  </span>
                  <small>{inputs}</small>
                </span>
                {more.spending && <small class="price">{price(more.spending)}</small>}
                <Badge status={shown} />
                <small class="when" title={startTime && new Date(startTime).toLocaleString()}>
                  {startTime && ago(Date.parse(startTime))}
                </small>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function Pager({
  offset,
  total,
  onChange,
}: {
  offset: number;
  total: number;
  onChange(offset: number): void;
}): JSX.Element | null {
  if (offset === 0 && total <= PAGE) return null;
  const [first, last, all] = [offset + 1, Math.min(offset + PAGE, total), total].map((n) => n.toLocaleString("en"));
  return (
    <div class="buttons pager">
      <button type="button" disabled={offset === 0} onClick={() => onChange(Math.max(0, offset - PAGE))}>
        Newer
      </button>
      <span>{offset < total ? `${first} to ${last} of ${all}` : `${all} in all`}</span>
      <button type="button" disabled={offset + PAGE >= total} onClick={() => onChange(offset + PAGE)}>
        Older
      </button>
    </div>
  );
}
