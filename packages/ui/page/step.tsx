import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Field, StepView } from "../src/views.js";
import { ask, useLoaded } from "./api.js";
import { Badge, Notice } from "./controls.js";
import { Changes } from "./diff.js";
import { cost, duration } from "./format.js";
import { useKept } from "./kept.js";
import { Log } from "./log.js";

export function Fields({ title, fields }: { title: string; fields: Field[] }): JSX.Element | null {
  const shown = fields.filter(({ text }) => text !== "" && text !== "[]");
  if (shown.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      {shown.map(({ name, text }) => (
        <div key={name} class="field">
          {name && <small>{name}</small>}
          <pre>{text}</pre>
        </div>
      ))}
    </section>
  );
}

/** `picks` counts how often the user has chosen a step. */
export function Step({
  run,
  path,
  version,
  picks,
  onRerun,
}: {
  run: string;
  path: string;
  version: string;
  picks: number;
  onRerun?(): void;
}): JSX.Element {
  const { data: step, problem } = useLoaded(version, () => ask<StepView>("step", { run, step: path, logs: "no" }));
  const [showsChanges, setShowsChanges] = useKept(`${run} changes`, false);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    // In a narrow window the panel lies below the graph, out of sight. The timeline's keys need their list in view.
    const isBelow =
      matchMedia("(max-width: 860px)").matches && document.activeElement?.matches(":focus-visible") !== true;
    if (picks > 0 && step && isBelow) panel.current?.scrollIntoView({ block: "start" });
  }, [picks, step !== undefined]);
  const { status, action, startTime = 0, endTime, spending, attempts = [] } = step ?? {};
  const facts = [action, endTime !== undefined && duration(endTime - startTime), spending && cost(spending)];
  return (
    <aside ref={panel} class="card step" aria-label="Step">
      <h2>
        {path} {status && <Badge status={status} />}
      </h2>
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      <Notice problem={problem ?? step?.error} />
      <Fields title="Config" fields={step?.config ?? []} />
      <Fields title="Value" fields={step?.value ?? []} />
      <Fields
        title="Answers"
        fields={
          step?.answers.map(({ decision, by, at, choices = [], comment = "" }) => ({
            name: `${by}, ${new Date(at).toLocaleString()}`,
            text: `${[decision, ...choices].join(" ")}\n${comment}`.trim(),
          })) ?? []
        }
      />
      <Fields
        title="Log"
        fields={[{ text: step?.logs.map(({ level, message }) => `${level}: ${message}`).join("\n") ?? "" }]}
      />
      {attempts.map(({ startTime: began, error }, at) => (
        <section key={began} class="attempt">
          <h3>
            Attempt {at + 1} of {attempts.length}, {new Date(began).toLocaleTimeString()}
          </h3>
          {error && (
            <div class="field">
              <small>{error.code}</small>
              <pre>{error.message}</pre>
            </div>
          )}
          {step?.effect &&
            ["stdout", "stderr"].map((stream) => (
              <Log
                key={stream}
                query={{ run, step: path, attempt: `${at}`, stream }}
                live={status === "running" && at === attempts.length - 1}
              />
            ))}
        </section>
      ))}
      {step && (
        <details open={showsChanges} onToggle={(event) => setShowsChanges(event.currentTarget.open)}>
          <summary>What this step changed</summary>
          {showsChanges && <Changes run={run} step={path} version={`${status} ${endTime}`} />}
        </details>
      )}
      {step && onRerun && (
        <div class="buttons">
          <button type="button" onClick={onRerun}>
            Rerun from this step
          </button>
        </div>
      )}
    </aside>
  );
}
