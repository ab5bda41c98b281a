import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import { useEffect, useState } from "preact/hooks";

export interface Problem {
  code: string;
  message: string;
  guidance?: string;
  /** The secret that the request lacked. */
  secret?: string;
}

const TOKEN = new URLSearchParams(location.search).get("token");
const LOOK_EVERY = 800;
const OFFLINE: Problem = {
  code: "Offline",
  message: "The server does not answer.",
  guidance: TOKEN ? 'Start "catalyst ui" again, and open its new address.' : "The page goes on once it is back.",
};

/** Rejects with a `Problem`. */
export async function ask<T>(path: string, query: Record<string, string> = {}, body?: object): Promise<T> {
  const init = body && { method: "POST", body: stringifyJson(body) };
  return request(`api/${path}?${new URLSearchParams(TOKEN ? { ...query, token: TOKEN } : query)}`, init);
}

/** Addresses are relative, since a proxy may serve the page under any path. */
export async function request<T>(address: string, init?: RequestInit): Promise<T> {
  const headers = { "content-type": "application/json", "x-catalyst": "page", ...init?.headers };
  // A proxy whose server is down answers with a page of its own.
  const [response, reply] = await fetch(address, { ...init, headers })
    .then(async (response) => [response, parseJson(await response.text())] as const)
    .catch(() => Promise.reject(OFFLINE));
  if (response.ok) return reply as T;
  if ((reply as Problem).code === "SignInNeeded") dispatchEvent(new Event("signed-out"));
  throw reply;
}

/**
 * Loads anew whenever `key` changes and, while `live`, over and over: less often where that takes long. `load` gets what
 * it gave last.
 */
export function useLoaded<T>(
  key: string,
  load: (last?: T) => Promise<T>,
  live = false,
): { data?: T; problem?: Problem } {
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  useEffect(() => {
    let [stopped, timer, last]: [boolean, number?, T?] = [false];
    const look = async (): Promise<void> => {
      const began = performance.now();
      const next = await load(last).then(
        (data) => ({ data, problem: undefined }),
        (problem: Problem) => ({ data: last, problem }),
      );
      if (stopped) return;
      last = next.data;
      setState((before) => (before.data === next.data && before.problem === next.problem ? before : next));
      const pause = Math.max(LOOK_EVERY, 4 * (performance.now() - began));
      if (live) timer = window.setTimeout(look, document.hidden ? 5 * pause : pause);
    };
    void look();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [key, live]);
  return state;
}
