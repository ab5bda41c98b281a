import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import { useEffect, useState } from "preact/hooks";

export interface Problem {
  code: string;
  message: string;
  guidance?: string;
}

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";
const LOOK_EVERY = 800;
const OFFLINE: Problem = {
  code: "Offline",
  message: "The server does not answer.",
  guidance: 'Start "catalyst ui" again, and open its new address.',
};

/** Rejects with a `Problem`. */
export async function ask<T>(path: string, query: Record<string, string> = {}, body?: object): Promise<T> {
  const init = body && { method: "POST", headers: { "content-type": "application/json" }, body: stringifyJson(body) };
  const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, token: TOKEN })}`, init).catch(() =>
    Promise.reject(OFFLINE),
  );
  const reply = parseJson(await response.text());
  return response.ok ? (reply as T) : Promise.reject(reply);
}

/** Loads anew whenever `key` changes and, while `live`, over and over. `load` gets what it gave last. */
export function useLoaded<T>(
  key: string,
  load: (last?: T) => Promise<T>,
  live = false,
): { data?: T; problem?: Problem } {
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  useEffect(() => {
    let [stopped, timer, last]: [boolean, number?, T?] = [false];
    const look = async (): Promise<void> => {
      const next = await load(last).then(
        (data) => ({ data, problem: undefined }),
        (problem: Problem) => ({ data: last, problem }),
      );
      if (stopped) return;
      last = next.data;
      setState((before) => (before.data === next.data && before.problem === next.problem ? before : next));
      if (live) timer = window.setTimeout(look, document.hidden ? 5 * LOOK_EVERY : LOOK_EVERY);
    };
    void look();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [key, live]);
  return state;
}
