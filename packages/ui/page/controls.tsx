import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MARKS } from "../src/graph/marks.js";
import type { Problem } from "./api.js";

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

/** A box that is as high as its text. */
export function GrowingBox(props: JSX.IntrinsicElements["textarea"] & { value: string }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const { style } = box.current as HTMLTextAreaElement;
    style.height = "auto";
    style.height = `${(box.current?.scrollHeight ?? 0) + 2}px`;
  }, [props.value]);
  return <textarea rows={1} {...props} ref={box} />;
}
