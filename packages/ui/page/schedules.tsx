import type { JSX } from "preact";
import { ask, useLoaded } from "./api.js";
import { Notice } from "./controls.js";
import { linkTo } from "./format.js";

interface Overview {
  schedules: {
    playbook: string;
    cron?: string;
    timezone?: string;
    next?: number;
    last?: { time: number; runId?: string; status?: string; refusal?: string };
    problem?: string;
  }[];
  refusals: { at: string; playbook: string; source: string; code: string; message: string }[];
}

const when = (time: number | string): string => new Date(time).toLocaleString();

export function Schedules(): JSX.Element {
  const { data, problem } = useLoaded("", () => ask<Overview>("schedules"), true);
  const { schedules = [], refusals = [] } = data ?? {};
  return (
    <>
      <h1>Schedules</h1>
      <Notice problem={problem} />
      {data && schedules.length === 0 && <p class="card empty">No playbook has a schedule.</p>}
      <Table
        heads={["Playbook", "When", "Last", "Next"]}
        rows={schedules.map(({ playbook, cron, timezone, last, next, problem: mistake }) => [
          <a key="playbook" href={`#runs?${new URLSearchParams({ text: playbook })}`}>
            {playbook}
          </a>,
          <>
            <code>{cron}</code> <small>{timezone}</small>
          </>,
          last && (
            <>
              {last.runId ? <a href={linkTo(last.runId)}>{when(last.time)}</a> : when(last.time)}{" "}
              <small class={last.status ?? "failed"}>{last.status ?? last.refusal}</small>
            </>
          ),
          <>
            {next !== undefined && when(next)} <small class="failed">{mistake}</small>
          </>,
        ])}
      />
      {refusals.length > 0 && <h2>Starts that did not take place</h2>}
      <Table
        heads={["Time", "Playbook", "By", "Why"]}
        rows={refusals.map(({ at, playbook, source, code, message }) => [
          when(at),
          playbook,
          source,
          `${code}: ${message}`,
        ])}
      />
    </>
  );
}

function Table({ heads, rows }: { heads: string[]; rows: (JSX.Element | string | undefined)[][] }): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <div class="card table">
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, at) => (
            <tr key={at}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
