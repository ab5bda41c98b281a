import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

function read<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value ?? null));
  } catch {
    // Storage may be full or switched off, and the page works without.
  }
}

/** State that outlives a reload, Back, and a visit to another view. A component keeps to one `key`. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => read<T>(key) ?? initial);
  return [
    value,
    (next) => {
      write(key, next);
      setValue(next);
    },
  ];
}

/** Keeps how far an element is scrolled, and puts that back once it is `ready`. */
export function useKeptScroll(key: string, ref: RefObject<HTMLElement | null>, ready: boolean): void {
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || !ready) return;
    element.scrollTop = read<number>(`scroll ${key}`) ?? 0;
    const save = (): void => write(`scroll ${key}`, element.scrollTop);
    element.addEventListener("scroll", save);
    return () => element.removeEventListener("scroll", save);
  }, [key, ready]);
}

/** The same for the window, whose content arrives in pieces. It tries as the page grows, until the user takes over. */
export function useKeptWindowScroll(key: string): void {
  useEffect(() => {
    history.scrollRestoration = "manual";
    const [hash, done] = [location.hash, new AbortController()];
    let wanted: number | undefined = read<number>(`scroll ${key}`) ?? 0;
    const restore = (): void => {
      if (wanted !== undefined) scrollTo(0, wanted);
      if (wanted !== undefined && scrollY >= wanted - 1) wanted = undefined;
    };
    const observer = new ResizeObserver(restore);
    observer.observe(document.body);
    restore();
    const { signal } = done;
    const isHere = (): boolean => location.hash.split("?")[0] === hash.split("?")[0];
    addEventListener("scroll", () => wanted === undefined && isHere() && write(`scroll ${key}`, scrollY), { signal });
    const giveUp = (): void => {
      wanted = undefined;
    };
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, giveUp, { signal });
    return () => {
      done.abort();
      observer.disconnect();
    };
  }, [key]);
}
