import { splitHotKey } from "@catalyst/definition/kit";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LiveView } from "../src/live-view.js";
import type { Review as Material } from "../src/review.js";
import { ask, useLoaded } from "./api.js";
import { useCommand } from "./command.js";
import { GrowingBox, Notice, Tabs } from "./controls.js";
import { Diff } from "./diff.js";
import { useKept, useKeptScroll } from "./kept.js";
import { Markdown } from "./markdown.js";

type Look = Partial<Material> & { version: string; changed?: string };

/** How long a question that has taken another's place ignores clicks, which were probably meant for the other. */
const SETTLING = 1000;

async function lookAt(run: string, step: string, last: Look | undefined): Promise<Look> {
  const next = await ask<Look>("review", { run, step, version: last?.version ?? "" });
  if (!last) return next;
  if (next.version === last.version) return last;
  const edited = next.documents?.filter(
    ({ path, text }) => last.documents?.find((one) => one.path === path)?.text !== text,
  );
  const what = edited?.map(({ path }) => path).join(", ") || "The files";
  return { ...next, changed: `${what} changed on disk at ${new Date().toLocaleTimeString()}.` };
}

/** A question, beside the documents and changes that it is about. */
export function Review({
  run,
  wait,
  replacesAnother,
  onSending,
  onDone,
}: {
  run: string;
  wait: LiveView["waits"][number];
  replacesAnother: boolean;
  /** Says whether an answer that appears from now on is this page's own. */
  onSending(isOurs: boolean): void;
  onDone(): void;
}): JSX.Element {
  const { step, asked, kind, options = [], multiSelect } = wait;
  const { data, problem } = useLoaded<Look>(asked, (last) => lookAt(run, step, last), true);
  const { documents = [], diff, note, changed, version } = data ?? {};
  const [tab, setTab] = useKept(`${run} ${step} tab`, 0);
  const [choices, setChoices] = useKept(`${run} ${step} choices`, wait.default ?? []);
  const [comment, setComment] = useKept(`${run} ${step} comment`, "");
  const [answered, setAnswered] = useState(false);
  const { busy, send, notice } = useCommand(
    () => {
      setAnswered(true);
      setComment("");
      onDone();
    },
    ({ code }) => onSending(code !== "NotWaiting" && code !== "NotAllowed"),
  );
  const [settling, setSettling] = useState(replacesAnother);
  useEffect(() => {
    const timer = setTimeout(() => setSettling(false), SETTLING);
    return () => clearTimeout(timer);
  }, []);
  // The keyboard cannot hit a button by accident, since the focus has moved away from it.
  const byKey = useRef(false);
  const answering = (decision: string): JSX.IntrinsicElements["button"] => ({
    "aria-disabled": settling,
    onKeyDown: () => {
      byKey.current = true;
    },
    onClick: () => {
      if (settling && !byKey.current) return;
      onSending(true);
      send("answer", { run, step, asked, decision, choices, comment, reviewed: version });
    },
  });
  const choose = (key: string, on: boolean): void =>
    setChoices([...(multiSelect ? choices.filter((other) => other !== key) : []), ...(on ? [key] : [])]);
  const reading = useRef<HTMLDivElement>(null);
  useKeptScroll(`${run} ${step} ${tab}`, reading, data !== undefined);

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
          <div ref={reading} class="reading" role="tabpanel" tabIndex={0}>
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
        {changed && (
          <div class="notice wait" role="alert">
            {changed} This is the new text.
          </div>
        )}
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
              {splitHotKey(label).join("")} {emphasis && <span class="badge">{emphasis}</span>}{" "}
              <small>{description}</small>
            </span>
          </label>
        ))}
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the box is one */}
        <label>
          {kind === "question" ? "Answer" : "Comment"}
          <GrowingBox rows={4} value={comment} onInput={(event) => setComment(event.currentTarget.value)} />
        </label>
        <div class="buttons">
          <button
            type="button"
            class="primary"
            disabled={busy || answered || (options.length > 0 && choices.length === 0)}
            {...answering("approve")}
          >
            {kind === "approval" ? "Approve" : "Answer"}
          </button>
          <button type="button" class="danger" disabled={busy || answered} {...answering("reject")}>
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
