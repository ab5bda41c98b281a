import type { OpenWait, RunReport, Spending } from "@catalyst/definition";

const LONGEST_QUOTE = 5000;
const MOST_WAITS = 10;
const STATES = {
  running: "is running",
  paused: "is waiting",
  completed: "has completed",
  failed: "has failed",
  interrupted: "was stopped",
  cancelled: "was cancelled",
};

/** Where a run is, what it has cost, and what a person can do about it. */
export function statusText(report: RunReport): string {
  const { runId, playbookName, status, steps, waits, error, failures, spending, labels, handlerEffects } = report;
  const current = steps.findLast((step) => step.status === "running" && step.effect);
  const failed = failures?.find(({ step }) => step === error?.step);
  const place = status === "running" ? current : failed;
  const at = place ? ` at ${code([...(place.items ?? []), place.label].join(" › "))}` : "";
  const parts = [`${heading(runId)} of ${code(playbookName)} **${STATES[status]}**${at}.${costOf(spending)}`];
  // A run that waits has an error if an approval was not taken.
  if (error && (status === "failed" || status === "paused"))
    parts.push(quoted(`${error.code}: ${error.message}\n\n${error.guidance}`));
  const stopped = status === "failed" || status === "interrupted";
  if (stopped)
    parts.push(
      offer("To go on, or to give up, comment", [
        `resume ${runId}${handlerEffects ? " --keep" : ""}`,
        `cancel ${runId}`,
      ]),
    );
  if (status === "paused")
    parts.push(...waits.slice(0, MOST_WAITS).map((wait) => waitText(wait, runId, waits.length > 1)));
  // GitHub tells nobody of an edit, except those whom it newly mentions.
  const needsPerson =
    stopped || (status === "paused" && waits.some(({ kind }) => kind !== "pull-request" && kind !== "timer"));
  if (needsPerson && /^[\w-]+$/.test(labels.by ?? "")) parts.push(`@${labels.by}, this run needs a person.`);
  return parts.join("\n\n");
}

export function abandonedText(runId: string, holder: string): string {
  return [
    `${heading(runId)} **was left behind** by ${holder}, which ended without saving it. Look at what that job did, since the run has no record of it.`,
    offer("To go on from where it was last saved, or to give up, comment", [
      `resume ${runId} --take-over`,
      `cancel ${runId} --take-over`,
    ]),
  ].join("\n\n");
}

export function lostText(runId: string): string {
  return `${heading(runId)} **is lost**, since its first job ended without saving it. Start it again, as by adding its label afresh.`;
}

/** The run that a comment of ours is about, unless that has ended. */
export function openRunIn(text: string): string | undefined {
  return /^Catalyst's run `([\w.-]+)`(?:.* \*\*is running\*\*| \*\*was left behind\*\*)/.exec(text)?.[1];
}

function heading(runId: string): string {
  return `Catalyst's run ${code(runId)}`;
}

function waitText({ kind, step, message, options }: OpenWait, runId: string, hasSiblings: boolean): string {
  const text = message.trim().slice(0, LONGEST_QUOTE);
  const target = hasSiblings ? `${runId} ${step}` : runId;
  const approvals = options?.map(({ key }) => `approve ${target} --choice ${key}`) ?? [`approve ${target}`];
  const commands: Record<string, string[]> = {
    "outcome-unknown": [`resume ${runId} --retry ${step}`, `resume ${runId} --skip ${step}`],
    budget: [`resume ${runId} --budget usd=AMOUNT`, `resume ${runId} --budget tokens=COUNT`],
    suspended: [`resume ${runId}`],
    inquiry: approvals,
  };
  if (kind === "approval" || kind === "question")
    return `${text}\n\n${offer("Answer with one of these, followed by your remarks", [...approvals, `reject ${target}`])}`;
  const own = commands[kind];
  return own ? `${quoted(text)}\n\n${offer("To go on, comment", own)}` : text;
}

function offer(lead: string, commands: string[]): string {
  return `${lead}:\n\n${quoted(commands.map((command) => `/catalyst ${command}`).join("\n"))}`;
}

function costOf({ usd, tokens }: Spending = {}): string {
  const amounts = [usd !== undefined && `$${usd.toFixed(2)}`, tokens && `${tokens.toLocaleString("en")} tokens`].filter(
    Boolean,
  );
  return amounts.length > 0 ? ` Its agents have used ${amounts.join(" and ")}.` : "";
}

/** An error holds whatever a program printed, which must not become markup or mention anyone. */
export function quoted(text: string): string {
  const shown =
    text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE / 2)}\n…\n${text.slice(-LONGEST_QUOTE / 2)}` : text;
  const fence = "`".repeat(Math.max(2, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return `${fence}text\n${shown.trim()}\n${fence}`;
}

function code(text: string): string {
  return `\`${text
    .replace(/[`\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, 200)}\``;
}
