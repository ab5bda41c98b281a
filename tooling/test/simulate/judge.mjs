// Compares what a run did with what its playbook means.
import { FOLDER, MADE_FROM_SECRET, SECRET } from "./interpreter.mjs";

/**
 * Gives a sentence for each broken promise. A run that was cancelled, or whose steps race, is held only to those that
 * timing cannot touch.
 * @type {(run: { world: object, disk: object, status: string, expected: object, exact: boolean }) => string[]}
 */
export function judge({ world, disk, status, expected, exact }) {
  const faults = [...world.faults];
  const everything = `${disk.written.join()}${JSON.stringify(disk.snapshot)}`;
  if (everything.includes("hush-")) faults.push(`A secret is on disk: ${/.{0,80}hush-.{0,20}/.exec(everything)}`);
  if (!world.calls.some(({ closes }) => closes === "main")) faults.push("The playbook's finally did not run.");
  if (status !== "cancelled") {
    for (const { at, gated } of world.calls) {
      if (gated && !world.calls.some((call) => call.at === `gate ${at}`)) faults.push(`${at} never had its gate.`);
    }
  }
  if (!exact) return faults;

  if (status !== expected.status) faults.push(`The run is ${status}, and should be ${expected.status}.`);
  const left = [...expected.calls];
  for (const call of world.calls) {
    const [meant] = left.splice(left.findIndex(({ at }) => at === call.at) >>> 0, 1);
    if (!meant) faults.push(`${call.at} ran once too often.`);
    else if (!isSame(call, meant.input, world.secrets))
      faults.push(`${call.at} got "${call.input}" for "${meant.input}".`);
  }
  return [...faults, ...left.map(({ at }) => `${at} never ran.`)];
}

/** Only a text that was made from a secret may follow that secret's changes, and only in the words that it has had. */
function isSame({ input, root }, meant, secrets) {
  const text = meant.replaceAll(FOLDER, `${root}/.xe`);
  if (!text.includes(SECRET) && !text.includes(MADE_FROM_SECRET)) return input === text;
  const words = [...secrets].sort((a, b) => b.length - a.length).map((word) => word.replaceAll(".", "\\."));
  const any = `(?:${words.join("|")})`;
  const pieces = text.replaceAll(MADE_FROM_SECRET, "").split(/( )/);
  // A short secret may be within a longer word, such as 5 in v1.5.0.
  const pattern = pieces.map((piece) =>
    piece === SECRET ? `\\S*${any}\\S*` : new RegExp(any).test(piece) ? "\\S+" : piece,
  );
  return new RegExp(`^${pattern.join("")}$`).test(input);
}
