import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { LiveView } from "../src/live-view.js";
import { Notice } from "./controls.js";
import { useKept } from "./kept.js";
import { Review } from "./review.js";

type Wait = LiveView["waits"][number];

export function isQuestion({ kind }: Wait): boolean {
  return ["approval", "question", "inquiry"].includes(kind);
}

const keyOf = ({ step, asked }: Wait): string => `${step} ${asked}`;

/** The questions of a run, one at a time. It never swaps one for another without a word. */
export function Questions({ id, run, onAnswered }: { id: string; run: LiveView; onAnswered(): void }): JSX.Element {
  const [chosen, setChosen] = useKept(`${id} question`, "");
  const questions = run.waits.filter(isQuestion);
  const asked = questions.find(({ step }) => step === chosen) ?? questions[0];
  const seen = useRef<{ shown?: Wait; ours: Set<string>; overtaken?: Wait; any?: boolean }>({
    ours: new Set(),
  }).current;
  const { shown } = seen;
  if (shown && !questions.some((wait) => keyOf(wait) === keyOf(shown))) {
    seen.overtaken = seen.ours.has(keyOf(shown)) ? undefined : shown;
    seen.any = true;
  }
  seen.shown = asked;
  const { overtaken } = seen;
  const answer = run.answers.find(({ step }) => step === overtaken?.step);
  const verdict = answer?.decision === "approve" ? "approved" : "rejected";
  const onSending = (isOurs: boolean): void => void (asked && seen.ours[isOurs ? "add" : "delete"](keyOf(asked)));

  return (
    <>
      {overtaken && (
        <div class="notice wait" role="alert">
          <strong>{answer ? `Already answered: ${answer.by ?? "someone"} ${verdict} it` : "No longer asked"}</strong>
          <p>{overtaken.message}</p>
          {answer?.comment && <p class="quiet">{answer.comment}</p>}
          {asked && <p>The question below is another one.</p>}
        </div>
      )}
      {questions.length > 1 && (
        <label>
          {Math.max(run.waitCount - run.waits.length, 0) + questions.length} steps wait for an answer
          <select value={asked?.step} onChange={(event) => setChosen(event.currentTarget.value)}>
            {questions.map(({ step, name }) => (
              <option key={step} value={step}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <Notice problem={asked?.refusal} />
      {asked && (
        <Review
          key={keyOf(asked)}
          run={id}
          wait={asked}
          replacesAnother={seen.any === true}
          onSending={onSending}
          onDone={onAnswered}
        />
      )}
    </>
  );
}
