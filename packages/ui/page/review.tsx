import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Review as Material } from "../src/review.js";
import type { RunView } from "../src/views.js";
import { ask, useLoaded } from "./api.js";
import { Notice, Tabs, useCommand } from "./controls.js";
import { Diff } from "./diff.js";
import { Markdown } from "./markdown.js";

/** A question, beside the documents and changes that it is about. */
export function Review({
  run,
  wait,
  onDone,
}: {
  run: string;
  wait: RunView["waits"][number];
  onDone(): void;
}): JSX.Element {
  const { step, asked, kind, options = [], multiSelect } = wait;
  const { data, problem } = useLoaded(asked, () => ask<Material>("review", { run, step }));
  const { documents = [], diff, note } = data ?? {};
  const [tab, setTab] = useState(0);
  const [choices, setChoices] = useState(wait.default ?? []);
  const [comment, setComment] = useState("");
  const { busy, send, notice } = useCommand(onDone);
  const answer = (decision: string): void => send("answer", { run, step, asked, decision, choices, comment });
  const choose = (key: string, on: boolean): void =>
    setChoices([...(multiSelect ? choices.filter((other) => other !== key) : []), ...(on ? [key] : [])]);

  const short = documents.map(({ path }) => path.split("/").at(-1) as string);
  const names = short.map((name, at) =>
    short.indexOf(name) === short.lastIndexOf(name) ? name : (documents[at]?.path as string),
  );
  const shown = documents[tab];
  const any = documents.length > 0 || diff !== undefined;
  return (
    <section class={any ? "split review" : "review"} aria-label={`Review of ${step}`}>
      {any && (
        <div class="card">
          <Tabs label="Under review" names={[...names, ...(diff ? ["Changes"] : [])]} current={tab} onChange={setTab} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that */}
          <div class="reading" role="tabpanel" tabIndex={0}>
            {shown && <p class="path">{shown.cut ? `The start of ${shown.path}` : shown.path}</p>}
            {shown ? (
              /\.txt$/i.test(shown.path) ? (
                <pre>{shown.text}</pre>
              ) : (
                <Markdown text={shown.text} />
              )
            ) : (
              <Diff patch={diff ?? ""} />
            )}
          </div>
        </div>
      )}
      <div class="card decision">
        <h2>{wait.header ?? (kind === "approval" ? "Your approval is needed" : "Your answer is needed")}</h2>
        <p class="path">{step}</p>
        <Markdown text={wait.message} />
        {wait.context && <Markdown text={wait.context} />}
        {options.map(({ key, label = key, description, emphasis }) => (
          <label key={key} class="option">
            <input
              type={multiSelect ? "checkbox" : "radio"}
              name={step}
              checked={choices.includes(key)}
              onChange={(event) => choose(key, event.currentTarget.checked)}
            />
            <span>
              {label.replace(/&(?=\S)/, "")} {emphasis && <span class="badge">{emphasis}</span>}{" "}
              <small>{description}</small>
            </span>
          </label>
        ))}
        <label>
          {kind === "question" ? "Answer" : "Comment"}
          <textarea rows={4} value={comment} onInput={(event) => setComment(event.currentTarget.value)} />
        </label>
        <div class="buttons">
          <button
            type="button"
            class="primary"
            disabled={busy || (options.length > 0 && choices.length === 0)}
            onClick={() => answer("approve")}
          >
            {kind === "approval" ? "Approve" : "Answer"}
          </button>
          <button type="button" class="danger" disabled={busy} onClick={() => answer("reject")}>
            Reject
          </button>
        </div>
        {note && <small>{note}</small>}
        {notice}
        <Notice problem={problem} />
      </div>
    </section>
  );
}
