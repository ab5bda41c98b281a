import type { JSX } from "preact";
import type { Field, Row, StepView } from "../src/views.js";
import { ask, useLoaded } from "./api.js";
import { Badge, Notice } from "./controls.js";
import { cost, duration } from "./format.js";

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

export function Step({ run, row }: { run: string; row: Row }): JSX.Element {
  const { path, status, action, startTime, endTime } = row;
  const { data: step, problem } = useLoaded(
    `${status} ${endTime}`,
    () => ask<StepView>("step", { run, step: path }),
    status === "running",
  );
  const facts = [action, endTime !== undefined && duration(endTime - startTime), step?.spending && cost(step.spending)];
  const attempts = step?.attempts ?? [];
  return (
    <aside class="card step" aria-label="Step">
      <h2>
        {path} <Badge status={status} />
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
      {attempts.map(({ startTime: began, error, stdout = "", stderr = "" }, at) => (
        <Fields
          key={at}
          title={`Attempt ${at + 1} of ${attempts.length}, ${new Date(began).toLocaleTimeString()}`}
          fields={[
            { name: error?.code ?? "error", text: error?.message ?? "" },
            { name: "stdout", text: stdout },
            { name: "stderr", text: stderr },
          ]}
        />
      ))}
    </aside>
  );
}
