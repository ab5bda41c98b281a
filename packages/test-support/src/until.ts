/** Waits for a condition, and fails after a minute. */
export async function until(condition: () => unknown, what = String(condition)) {
  for (const deadline = Date.now() + 60_000; !(await condition()); ) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
}
