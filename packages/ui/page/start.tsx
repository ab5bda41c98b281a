import type { InputParameter } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlaybookChoice } from "../src/playbooks.js";
import { ask, useLoaded } from "./api.js";
import { Notice, useCommand } from "./controls.js";
import { linkTo } from "./format.js";

type Playbooks = PlaybookChoice[];

export function Start(): JSX.Element {
  const { data: playbooks = [], problem } = useLoaded("", () => ask<Playbooks>("playbooks"));
  const [name, setName] = useState<string>();
  const playbook = playbooks.find((other) => other.name === name) ?? playbooks[0];
  const { busy, send, notice } = useCommand((runId) => {
    location.hash = linkTo(runId);
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    // Text goes as typed, as with -i. An empty field is an input that was not given.
    const given = playbook?.inputs.flatMap(({ name: input, type }) => {
      const text = String(form.get(`input:${input}`) ?? "").replaceAll("\r\n", "\n");
      return text === ""
        ? []
        : [[input, type === "list" && !text.trimStart().startsWith("[") ? text.split("\n").filter(Boolean) : text]];
    });
    send("start", {
      playbook: playbook?.name,
      inputs: Object.fromEntries(given ?? []),
      autonomous: form.has("autonomous"),
    });
  };

  return (
    <>
      <h1>Start a playbook</h1>
      <Notice problem={problem} />
      {playbook && (
        <form class="card start" onSubmit={onSubmit}>
          <label>
            Playbook
            <select value={playbook.name} onChange={(event) => setName(event.currentTarget.value)}>
              {playbooks.map((other) => (
                <option key={other.name}>{other.name}</option>
              ))}
            </select>
            <small>{playbook.description}</small>
          </label>
          {playbook.inputs.map((input) => (
            <Input key={`${playbook.name} ${input.name}`} input={input} />
          ))}
          <label class="option">
            <input type="checkbox" name="autonomous" />
            <span>Take the default at checkpoints, without asking</span>
          </label>
          {notice}
          <div class="buttons">
            <button type="submit" class="primary" disabled={busy}>
              Start
            </button>
          </div>
        </form>
      )}
    </>
  );
}

function Input({ input }: { input: InputParameter }): JSX.Element {
  const { name, type, description, secret, default: fallback } = input;
  const required = input.required === true && fallback == null;
  const shown = fallback == null ? "" : typeof fallback === "string" ? fallback : stringifyJson(fallback);
  const choices = type === "list" ? undefined : (input.allowed ?? (type === "boolean" ? [true, false] : undefined));
  const common = { name: `input:${name}`, required };
  const hint = { list: "One item to a line.", object: "JSON." }[type as string];
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch below is one
    <label>
      <span>
        {name} {!required && <small>optional</small>}
      </span>
      {choices ? (
        <select {...common}>
          <option value="">{shown && `${shown} (the default)`}</option>
          {choices.map((choice) => (
            <option key={String(choice)}>{String(choice)}</option>
          ))}
        </select>
      ) : secret ? (
        <input {...common} type="password" autocomplete="off" />
      ) : hint || name === "description" ? (
        <textarea {...common} rows={3} placeholder={shown} />
      ) : (
        <input {...common} type="text" inputMode={type === "number" ? "decimal" : "text"} placeholder={shown} />
      )}
      <small>{[description, hint].filter(Boolean).join(" ")}</small>
    </label>
  );
}
