import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask, type Problem } from "./api.js";
import { Notice } from "./controls.js";

type Body = { secrets?: Record<string, string>; [field: string]: unknown };

/** Sends one command at a time. `notice` shows a refusal, with the way on where there is one. */
export function useCommand(
  onDone?: (runId: string) => void,
  onRefused?: (problem: Problem) => void,
): {
  busy: boolean;
  send(path: string, body: Body): void;
  notice: JSX.Element;
} {
  const [refused, setRefused] = useState<{ problem: Problem; path: string; body: Body }>();
  const [busy, setBusy] = useState(false);
  // State changes only with the next render, which a second click may come before.
  const sending = useRef(false);
  const send = (path: string, body: Body): void => {
    if (sending.current) return;
    sending.current = true;
    setBusy(true);
    setRefused(undefined);
    ask<{ runId: string }>(path, {}, body)
      .then(
        ({ runId }) => onDone?.(runId),
        (problem: Problem) => {
          setRefused({ problem, path, body });
          onRefused?.(problem);
        },
      )
      .finally(() => {
        sending.current = false;
        setBusy(false);
      });
  };

  const { problem, path = "", body = {} } = refused ?? {};
  const secret = problem?.secret;
  const notice = secret ? (
    <SecretForm
      key={secret}
      name={secret}
      onGiven={(value) => send(path, { ...body, secrets: { ...body.secrets, [secret]: value } })}
    />
  ) : (
    <Notice problem={problem}>
      {/^(HandlerRan|PlaybookChanged)$/.test(problem?.code ?? "") && (
        <button type="button" onClick={() => send(path, { ...body, keep: true })}>
          Keep the finished work, and go on
        </button>
      )}
    </Notice>
  );
  return { busy, send, notice };
}

function SecretForm({ name, onGiven }: { name: string; onGiven(value: string): void }): JSX.Element {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    onGiven(String(new FormData(event.currentTarget as HTMLFormElement).get("secret")));
  };
  return (
    <form class="notice wait" onSubmit={onSubmit}>
      <p>This run needs a secret again, since none is stored with it.</p>
      <label>
        {name}
        <input name="secret" type="password" required autocomplete="off" ref={focusOnce} />
      </label>
      <button type="submit" class="primary">
        Go on
      </button>
    </form>
  );
}

function focusOnce(element: HTMLElement | null): void {
  if (element) queueMicrotask(() => element.focus());
}
