import type { InterceptedCall, Interceptor, Next } from "@catalyst/definition";
import type { AttemptNote, Stored } from "../journal/events.js";
import type { Trace } from "../masking/texts.js";
import { toData } from "../values/data.js";
import type { Runtime } from "./invocation.js";

/** A call before any interceptor has been given its own note. */
export type BareCall<TCall> = Omit<TCall, "note" | "recordNote" | "inherited">;

/** What each interceptor has handed down, by its name. */
export type Inherited = Readonly<Record<string, unknown>>;

/** Where the notes of one step are kept, and what it inherits. */
export interface Notes {
  trace: Trace;
  heir: { inherited?: Inherited };
  get(by: string): Stored;
  record(note: AttemptNote): Promise<void>;
}

/** Passes a call through the interceptors that have a hook, and then to `last`. It awaits nothing of its own. */
export function intercept<TCall extends Pick<InterceptedCall, "note" | "recordNote" | "inherited">, TResult>(
  { parts, codec }: Runtime,
  hookOf: (interceptor: Interceptor) => ((call: TCall, next: Next<TCall, TResult>) => Promise<TResult>) | undefined,
  notes: Notes,
  first: BareCall<TCall>,
  last: Next<BareCall<TCall>, TResult>,
): Promise<TResult> {
  const from = (index: number, call: BareCall<TCall>): Promise<TResult> => {
    const interceptor = parts.interceptors[index];
    if (!interceptor) return last(call);
    const hook = hookOf(interceptor);
    if (!hook) return from(index + 1, call);
    const by = interceptor.name;
    const { heir } = notes;
    const own: Pick<InterceptedCall, "note" | "recordNote" | "inherited"> = {
      inherited: heir.inherited?.[by],
      note: toData(codec.decode(notes.get(by))),
      recordNote: async (note) =>
        notes.record({ type: "step-note", by, note: codec.encode(toData(note), notes.trace) }),
    };
    return hook.call(interceptor, { ...call, ...own } as TCall, (changed) => {
      if (changed && changed.inherited !== heir.inherited?.[by])
        heir.inherited = { ...heir.inherited, [by]: changed.inherited };
      return from(index + 1, changed ?? call);
    });
  };
  return from(0, first);
}
