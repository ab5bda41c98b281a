import type { InputParameter } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlaybookChoice } from "../src/playbooks.js";
import { ask, useLoaded } from "./api.js";
import { useCommand } from "./command.js";
import { GrowingBox, Notice } from "./controls.js";
import { linkTo } from "./format.js";
import { useKept } from "./kept.js";

/** Text goes as typed, as with -i. A list may also have one item to a line. */
function givenAs({ type }: InputParameter, typed: string): string | string[] {
  const text = typed.replaceAll("\r\n", "\n");
  const isLines = type === "list" && text.trim().includes("\n") && !text.trimStart().startsWith("[");
  return isLines ? text.split("\n").filter(Boolean) : text;
}

export function Start({ offersAutonomous }: { offersAutonomous: boolean }): JSX.Element {
  const { data: playbooks = [], problem } = useLoaded("", () => ask<PlaybookChoice[]>("playbooks"));
  const [name, setName] = useKept("playbook", "");
  const playbook = playbooks.find((other) => other.name === name) ?? playbooks[0];
  const { busy, send, notice } = useCommand((runId) => {
    location.hash = linkTo(runId);
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    // An empty field is an input that was not given.
    const given = playbook?.inputs.flatMap((input) => {
      const text = String(form.get(`input:${input.name}`) ?? "");
      return text === "" ? [] : [[input.name, givenAs(input, text)]];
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
            <Input key={`${playbook.name} ${input.name}`} playbook={playbook.name} input={input} />
          ))}
          {offersAutonomous && (
            <label class="option">
              <input type="checkbox" name="autonomous" />
              <span>Take the default at checkpoints, without asking</span>
            </label>
          )}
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

function Input({ playbook, input }: { playbook: string; input: InputParameter }): JSX.Element {
  const { name, type, description, secret, allowed, default: fallback } = input;
  const required = input.required === true && fallback == null;
  const shown = fallback == null ? "" : typeof fallback === "string" ? fallback : stringifyJson(fallback);
  const choices = type === "list" || secret ? undefined : (allowed ?? (type === "boolean" ? [true, false] : undefined));
  const kept = useKept(`start ${playbook} ${name}`, "");
  const unkept = useState("");
  const [value, setValue] = secret ? unkept : kept;
  const onInput = (event: Event): void => setValue((event.currentTarget as HTMLInputElement).value);
  const common = { name: `input:${name}`, required, value, onInput };
  const hints = [
    description,
    type === "list" && allowed && `Any of ${allowed.join(", ")}.`,
    { list: "With commas between, or one to a line.", object: "JSON." }[type as string],
  ];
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
            <option key={String(choice)} value={String(choice)}>
              {String(choice)}
            </option>
          ))}
        </select>
      ) : secret ? (
        <input {...common} type="password" autocomplete="off" />
      ) : type === "number" ? (
        <input {...common} type="text" inputMode="decimal" placeholder={shown} />
      ) : (
        <GrowingBox {...common} placeholder={shown} />
      )}
      <small>{hints.filter(Boolean).join(" ")}</small>
    </label>
  );
}
