import type { RunPage } from "@catalyst/definition";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask, useLoaded } from "./api.js";
import { Notice } from "./controls.js";
import { cost } from "./format.js";
import { PAGE, Pager, RunList } from "./run-list.js";

type Filter = Partial<Record<"text" | "playbook" | "status" | "from" | "to" | "offset", string>>;

const STATUSES = ["waiting", "running", "paused", "failed", "interrupted", "completed", "cancelled", "unfinished"];
const WAITING_LISTED = 5;

/** The filter is in the address, so that it outlives a reload and can be passed on. */
export function Runs(): JSX.Element {
  const [filter, setFilter] = useState<Filter>(() =>
    Object.fromEntries(new URLSearchParams(location.hash.split("?")[1])),
  );
  const change = (changes: Filter): void => {
    const next = Object.entries({ ...filter, offset: "", ...changes }).filter(([, value]) => value);
    history.replaceState(null, "", `#runs${next.length > 0 ? `?${new URLSearchParams(next)}` : ""}`);
    setFilter(Object.fromEntries(next));
  };
  const { text = "", playbook = "", status = "", from = "", to = "", offset = "" } = filter;
  const isPlain = Object.keys(filter).length === 0;
  const query = { text, playbook, status, offset, since: startOf(from, 0), until: startOf(to, 1), limit: `${PAGE}` };
  const { data, problem } = useLoaded(
    JSON.stringify(query),
    () =>
      Promise.all([
        ask<RunPage>("list", query),
        isPlain ? ask<RunPage>("list", { status: "waiting", limit: `${WAITING_LISTED}` }) : undefined,
      ]),
    true,
  );
  const [page, waiting] = data ?? [];
  const others = page?.runs.filter(({ runId }) => !waiting?.runs.some((run) => run.runId === runId)) ?? [];
  const field = (name: keyof Filter): { value: string; onInput(event: Event): void } => ({
    value: filter[name] ?? "",
    onInput: (event) => change({ [name]: (event.currentTarget as HTMLInputElement).value }),
  });
  const choices = (all: string, names: string[]): JSX.Element[] => [
    <option key="" value="">
      {all}
    </option>,
    ...names.map((name) => <option key={name}>{name}</option>),
  ];

  return (
    <>
      <div class="heading">
        <h1>Runs</h1>
        {page && (
          <p class="quiet">
            {page.total.toLocaleString("en")} {page.total === 1 ? "run" : "runs"}
            {Object.keys(page.spending).length > 0 && ` · ${cost(page.spending)}`}
          </p>
        )}
      </div>
      <search class="filters">
        <input
          type="search"
          aria-label="Find a run"
          placeholder="Find by id, input, question or error"
          {...field("text")}
        />
        <select aria-label="Of playbook" {...field("playbook")}>
          {choices("All playbooks", [...new Set([...(page?.playbooks ?? []), playbook])].filter(Boolean))}
        </select>
        <select aria-label="Status" {...field("status")}>
          {choices("Any status", STATUSES)}
        </select>
        <label>
          From <input type="date" {...field("from")} />
        </label>
        <label>
          To <input type="date" {...field("to")} />
        </label>
      </search>
      <Notice problem={problem} />
      {page?.total === 0 && (
        <p class="card empty">
          {isPlain ? "Nothing has run here yet. " : "No run matches."}
          {isPlain && <a href="#start">Start a playbook</a>}
        </p>
      )}
      <RunList title="Waiting for you" count={waiting?.total} runs={waiting?.runs ?? []} />
      {waiting && waiting.total > WAITING_LISTED && <a href="#inbox">See all that waits</a>}
      <RunList title="Newest first" runs={others} />
      <Pager
        offset={Number(offset) || 0}
        total={page?.total ?? 0}
        onChange={(at) => change({ offset: at ? `${at}` : "" })}
      />
    </>
  );
}

/** Midnight here, so many days after a date. */
function startOf(date: string, later: number): string {
  const day = new Date(`${date}T00:00`);
  day.setDate(day.getDate() + later);
  return Number.isNaN(day.getTime()) ? "" : day.toISOString();
}
