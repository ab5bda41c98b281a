import { stringifyJson } from "@catalyst/definition/kit";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RunView } from "../src/views.js";
import { ask, useLoaded } from "./api.js";
import { Badge, Notice, Tabs, useCommand } from "./controls.js";
import { ago, cost, duration, linkTo } from "./format.js";
import { Graph } from "./graph.js";
import { Markdown } from "./markdown.js";
import { Review } from "./review.js";
import { Fields, Step } from "./step.js";
import { Timeline } from "./timeline.js";

type Look = { version: string; run?: RunView };
const ANSWERED_HERE = ["approval", "question", "inquiry"];
const WAITS_LISTED = 20;

export function Run({ id }: { id: string }): JSX.Element {
  const [commands, setCommands] = useState(0);
  const look = async (last?: Look): Promise<Look> => {
    const next = await ask<Look>("run", { run: id, version: last?.version ?? "" });
    return next.run || !last ? next : last;
  };
  const { data, problem } = useLoaded(String(commands), look, true);
  const refresh = (): void => setCommands((count) => count + 1);
  const { busy, send, notice } = useCommand(refresh);
  const again = useCommand((runId) => {
    location.hash = linkTo(runId);
  });
  const [view, setView] = useState(0);
  const [chosen, setChosen] = useState<string>();
  const [question, setQuestion] = useState<string>();
  const run = data?.run;
  if (!run) return problem ? <Notice problem={problem} /> : <p class="quiet">Loading…</p>;

  const { status, error, waits, rows, startTime, endTime, spending } = run;
  const ended = status === "completed" || status === "cancelled";
  const questions = waits.filter(({ kind }) => ANSWERED_HERE.includes(kind));
  const asked = questions.find(({ step }) => step === question) ?? questions[0];
  const rowAt = (path?: string | null): (typeof rows)[number] | undefined => rows.find((row) => row.path === path);
  const nameOf = (path: string): string => {
    const { items = [], label = path } = rowAt(path) ?? {};
    return [...items, label].join(" › ");
  };
  const row =
    rowAt(chosen) ??
    rowAt(error?.step ?? waits[0]?.step) ??
    rows.findLast((other) => other.status === "running") ??
    rows.at(-1);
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
  const facts = [
    id,
    `began ${ago(startTime)}`,
    ended && endTime !== undefined && `took ${duration(endTime - startTime)}`,
    spending && cost(spending),
  ];

  return (
    <>
      <div class="heading">
        <div>
          <h1>
            {run.playbookName}{" "}
            <span role="status">
              <Badge status={status} />
            </span>
          </h1>
          <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div class="buttons">
          {status === "interrupted" && button("Resume")}
          {(ended || status === "failed") && (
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
        <Notice problem={error && { ...error, code: `${error.code}${error.step ? ` at ${nameOf(error.step)}` : ""}` }}>
          <div class="buttons">
            {button("Retry")}
            {error?.code !== "GateFailed" &&
              rowAt(error?.step)?.effect &&
              button("Skip this step", { skip: error?.step })}
          </div>
        </Notice>
      )}
      {waits
        .filter(({ kind }) => !ANSWERED_HERE.includes(kind))
        .slice(0, WAITS_LISTED)
        .map(({ step, kind, message }) => (
          <div key={step} class="notice wait">
            <strong>{nameOf(step)}</strong>
            <Markdown text={message} />
            {kind === "budget" && <code>catalyst resume {id} --budget usd=AMOUNT</code>}
            {status === "paused" && kind !== "budget" && (
              <div class="buttons">
                {kind === "outcome-unknown"
                  ? button("Retry", { retry: step })
                  : button(kind === "suspended" ? "Retry" : "Look again")}
                {(kind === "outcome-unknown" || kind === "suspended") && button("Skip this step", { skip: step })}
              </div>
            )}
          </div>
        ))}
      {questions.length > 1 && (
        <label>
          {questions.length} steps wait for an answer
          <select value={asked?.step} onChange={(event) => setQuestion(event.currentTarget.value)}>
            {questions.map(({ step }) => (
              <option key={step} value={step}>
                {nameOf(step)}
              </option>
            ))}
          </select>
        </label>
      )}
      <Notice problem={run.waiting.find(({ step }) => step === asked?.step)?.refusal} />
      {asked && <Review key={`${asked.step} ${asked.asked}`} run={id} wait={asked} onDone={refresh} />}
      <div class="split">
        <div class="card">
          <Tabs label="View" names={["Graph", "Timeline", "Inputs and outputs"]} current={view} onChange={setView} />
          {view === 0 && <Graph drawing={run.drawing} selected={row?.path} onSelect={setChosen} />}
          {view === 1 && <Timeline run={run} selected={row?.path} onSelect={setChosen} />}
          {view === 2 && (
            <div class="reading">
              <Fields title="Inputs" fields={fieldsOf(run.inputs)} />
              <Fields title="Outputs" fields={fieldsOf(run.outputs)} />
              {Object.keys({ ...run.inputs, ...run.outputs }).length === 0 && <p class="quiet">This run has none.</p>}
            </div>
          )}
        </div>
        {row && <Step key={row.path} run={id} row={row} />}
      </div>
    </>
  );
}
