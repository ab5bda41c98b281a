/** Text that no other call gives, in any process. It guards no secret, so it need not wait for `node:crypto` to load. */
export function uniqueName(): string {
  return [process.pid, Math.random() * 2 ** 52, Math.random() * 2 ** 52]
    .map((part) => Math.floor(part).toString(16))
    .join("");
}
