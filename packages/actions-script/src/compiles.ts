const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Asks Node itself, which spares a valid script the loading of a parser. The function is never called. */
export function compiles(body: string): boolean {
  try {
    new AsyncFunction(body);
    return true;
  } catch {
    return false;
  }
}
