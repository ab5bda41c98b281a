import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MARKS } from "../src/graph/marks.js";
import { ask, type Problem } from "./api.js";

export function Sign({ status }: { status: string }): JSX.Element {
  return (
    <span class={`sign ${status}`} role="img" aria-label={status}>
      {MARKS[status]?.sign}
    </span>
  );
}

export function Badge({ status }: { status: string }): JSX.Element {
  return <span class={`badge ${status}`}>{status}</span>;
}

export function Notice({
  problem,
  children,
}: {
  problem?: Problem | null;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="notice" role="alert">
      <strong>{problem.code}</strong>
      <p>{problem.message}</p>
      {problem.guidance && <p class="quiet">{problem.guidance}</p>}
      {children}
    </div>
  );
}

export function Tabs({
  label,
  names,
  current,
  onChange,
}: {
  label: string;
  names: string[];
  current: number;
  onChange(at: number): void;
}): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const at = (current + by + names.length) % names.length;
    onChange(at);
    ((event.currentTarget as HTMLElement).children[at] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name, at) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={at === current}
          tabIndex={at === current ? 0 : -1}
          onClick={() => onChange(at)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** Sends one command at a time. `notice` shows a refusal, with the way on where there is one. */
export function useCommand(onDone?: (runId: string) => void): {
  busy: boolean;
  send(path: string, body: object): void;
  notice: JSX.Element;
} {
  const [state, setState] = useState<{ busy?: boolean; problem?: Problem; keep?(): void }>({});
  const send = (path: string, body: object): void => {
    setState({ busy: true });
    ask<{ runId: string }>(path, {}, body).then(
      ({ runId }) => {
        setState({});
        onDone?.(runId);
      },
      (problem: Problem) =>
        setState({
          problem,
          keep: /^(HandlerRan|PlaybookChanged)$/.test(problem.code)
            ? () => send(path, { ...body, keep: true })
            : undefined,
        }),
    );
  };
  const notice = (
    <Notice problem={state.problem}>
      {state.keep && (
        <button type="button" onClick={state.keep}>
          Keep the finished work, and go on
        </button>
      )}
    </Notice>
  );
  return { busy: state.busy === true, send, notice };
}
