import { stringifyJson } from "@catalyst/definition/kit";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { LiveView } from "../src/live-view.js";
import { ask, useLoaded } from "./api.js";
import { useCommand } from "./command.js";
import { Badge, Notice, Tabs } from "./controls.js";
import { Changes } from "./diff.js";
import { ago, cost, duration, linkTo } from "./format.js";
import { Graph } from "./graph.js";
import { useKept } from "./kept.js";
import { Markdown } from "./markdown.js";
import { isQuestion, Questions } from "./questions.js";
import { Fields, Step } from "./step.js";
import { Timeline } from "./timeline.js";

type Look = { version: string; have?: string; parts?: Partial<LiveView> };
const WAITS_LISTED = 20;
const VIEWS = ["Graph", "Timeline", "Inputs and outputs", "Files", "Receipt"];

/** Asks only for what has changed since the last look. */
async function lookAt(run: string, last: Look | undefined): Promise<Look> {
  const next = await ask<Look>("changes", { run, version: last?.version ?? "", have: last?.have ?? "" });
  return next.parts || !last ? { ...next, parts: { ...last?.parts, ...next.parts } } : last;
}

export function Run({ id }: { id: string }): JSX.Element {
  const [commands, setCommands] = useState(0);
  const { data, problem } = useLoaded<Look>(String(commands), (last) => lookAt(id, last), true);
  const heading = useRef<HTMLHeadingElement>(null);
  const refresh = (): void => {
    setCommands((count) => count + 1);
    // The button that had the focus is about to go.
    heading.current?.focus({ preventScroll: true });
  };
  const { busy, send, notice } = useCommand(refresh);
  const again = useCommand((runId) => {
    location.hash = linkTo(runId);
  });
  const [view, setView] = useKept(`${id} view`, 0);
  const [chosen, setChosen] = useKept(`${id} step`, "");
  const [picks, setPicks] = useState(0);
  if (!data) return problem ? <Notice problem={problem} /> : <p class="quiet">Loading…</p>;

  const run = data.parts as LiveView;
  const { playbookName, status, error, startTime, endTime, spending, labels, failed, current } = run.facts;
  const ended = status === "completed" || status === "cancelled";
  const stopped = ended || status === "failed";
  const selected = chosen || current;
  const choose = (path: string): void => {
    setChosen(path);
    setPicks(picks + 1);
  };
  const button = (label: string, body: object = {}): JSX.Element => (
    <button type="button" disabled={busy} onClick={() => send("resume", { run: id, ...body })}>
      {label}
    </button>
  );
  const fieldsOf = (values: object): { name: string; text: string }[] =>
    Object.entries(values).map(([name, value]) => ({
      name,
      text: typeof value === "string" ? value : stringifyJson(value, null, 2),
    }));
  const cause = labels.by || (labels.schedule && "its schedule") || (labels.event && `a ${labels.event} event`);
  const facts = [
    id,
    `began ${ago(startTime)}`,
    cause && `started by ${cause}`,
    ended && endTime !== undefined && `took ${duration(endTime - startTime)}`,
    spending && cost(spending),
  ];
  const failedAt = failed ? [...(failed.items ?? []), failed.label].join(" › ") : error?.step;

  return (
    <>
      <div class="heading">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {playbookName}{" "}
            <span role="status">
              <Badge status={run.waits[0]?.kind === "queued" ? "queued" : status} />
            </span>
          </h1>
          <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div class="buttons">
          {status === "interrupted" && button("Resume")}
          {stopped && (
            <button type="button" disabled={again.busy} onClick={() => again.send("rerun", { run: id })}>
              Run again
            </button>
          )}
          {!ended && (
            <button
              type="button"
              class="danger"
              disabled={busy}
              onClick={() => confirm("Cancel this run for good?") && send("cancel", { run: id })}
            >
              Cancel run
            </button>
          )}
        </div>
      </div>
      <Notice problem={problem} />
      {notice}
      {again.notice}
      {status === "failed" && (
        <Notice problem={error && { ...error, code: `${error.code}${failedAt ? ` at ${failedAt}` : ""}` }}>
          <div class="buttons">
            {button("Retry")}
            {error?.code !== "GateFailed" && failed?.effect && button("Skip this step", { skip: error?.step })}
          </div>
        </Notice>
      )}
      {run.waits
        .filter((wait) => !isQuestion(wait))
        .slice(0, WAITS_LISTED)
        .map(({ step, name, kind, message }) => (
          <div key={step} class="notice wait">
            {name && <strong>{name}</strong>}
            <Markdown text={message} />
            {kind === "budget" && <code>catalyst resume {id} --budget usd=AMOUNT</code>}
            {status === "paused" && kind !== "budget" && (
              <div class="buttons">
                {kind === "outcome-unknown"
                  ? button("Retry", { retry: step })
                  : button({ suspended: "Retry", queued: "Start now" }[kind] ?? "Look again")}
                {(kind === "outcome-unknown" || kind === "suspended") && button("Skip this step", { skip: step })}
              </div>
            )}
          </div>
        ))}
      <Questions id={id} run={run} onAnswered={refresh} />
      <div class="split">
        <div class="card">
          <Tabs label="View" names={VIEWS} current={view} onChange={setView} />
          {view === 0 && <Graph layout={run.layout} boxes={run.boxes} selected={selected} onSelect={choose} />}
          {view === 1 && (
            <Timeline id={id} version={data.version} facts={run.facts} selected={selected} onSelect={choose} />
          )}
          {view === 2 && (
            <div class="reading">
              <Fields title="Inputs" fields={fieldsOf(run.inputs)} />
              <Fields title="Outputs" fields={fieldsOf(run.outputs)} />
              {Object.keys({ ...run.inputs, ...run.outputs }).length === 0 && <p class="quiet">This run has none.</p>}
            </div>
          )}
          {view === 3 && (
            <div class="reading">
              <Changes run={id} version={status} />
            </div>
          )}
          {view === 4 && <Receipt run={id} version={`${status} ${endTime}`} />}
        </div>
        {selected !== undefined && (
          <Step
            key={selected}
            run={id}
            path={selected}
            version={data.version}
            picks={picks}
            onRerun={stopped ? () => again.send("rerun", { run: id, from: selected }) : undefined}
          />
        )}
      </div>
    </>
  );
}

function Receipt({ run, version }: { run: string; version: string }): JSX.Element {
  const { data, problem } = useLoaded(version, () => ask<{ markdown: string }>("receipt", { run }));
  return (
    <div class="reading">
      <Notice problem={problem} />
      {data && <Markdown text={data.markdown} />}
    </div>
  );
}
