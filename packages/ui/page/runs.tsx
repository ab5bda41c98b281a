import type { PlaybookState } from "@catalyst/definition";
import type { JSX } from "preact";
import { ask, useLoaded } from "./api.js";
import { Badge, Notice, Sign } from "./controls.js";
import { ago, FOR_PEOPLE, linkTo } from "./format.js";

const GROUPS = ["Waiting for you", "Stopped", "In progress", "Ended"];

function groupOf({ status, waiting = [] }: PlaybookState): string {
  if (status === "completed" || status === "cancelled") return "Ended";
  if (waiting.some(({ kind }) => FOR_PEOPLE.includes(kind))) return "Waiting for you";
  return status === "failed" || status === "interrupted" ? "Stopped" : "In progress";
}

export function Runs(): JSX.Element {
  const { data: runs, problem } = useLoaded("", () => ask<PlaybookState[]>("runs"), true);
  const groups = GROUPS.map((title) => ({ title, own: runs?.filter((run) => groupOf(run) === title) ?? [] })).filter(
    ({ own }) => own.length > 0,
  );
  return (
    <>
      <h1>Runs</h1>
      <Notice problem={problem} />
      {runs?.length === 0 && (
        <p class="card empty">
          Nothing has run here yet. <a href="#start">Start a playbook</a>.
        </p>
      )}
      {groups.map(({ title, own }) => (
        <section key={title} aria-label={title}>
          <h3>
            {title} · {own.length}
          </h3>
          <ul class="card runs">
            {own.map(({ runId, playbookName, status, startTime, waiting, error, currentStepName }) => (
              <li key={runId}>
                <a href={linkTo(runId)}>
                  <Sign status={status} />
                  <span class="what">
                    <strong>{playbookName}</strong>
                    <small>{runId}</small>
                  </span>
                  <span class="why">
                    {waiting?.[0]?.message ?? error?.message ?? (status === "running" ? currentStepName : "")}
                  </span>
                  <Badge status={status} />
                  <small class="when">{startTime && ago(Date.parse(startTime))}</small>
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
