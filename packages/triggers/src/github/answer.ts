import { type Answer, CatalystError, type OpenWait, type RunReport } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { pausedRuns } from "../paused.js";
import { executeIfAllowed } from "../permission.js";
import { attempt, comment, type Delivery } from "./delivery.js";
import type { GitHub } from "./github.js";

/** `/catalyst approve [run [step]] [--choice KEY] remarks`, and the same with `reject`. */
export async function answerByComment(delivery: Delivery, decision: Answer["decision"], text: string): Promise<void> {
  const { runs, event, github, ledger, settings, workspace } = delivery;
  const by = event.text("comment.user.login") ?? "";
  const all = (await pausedRuns(delivery)).flatMap((report) =>
    report.waits.filter(({ kind }) => kind === "approval" || kind === "question").map((wait) => ({ report, wait })),
  );
  let rest = text;
  const narrow = (among: typeof all, nameOf: (one: (typeof all)[number]) => string): typeof all | undefined => {
    const [taken = "", word] = /^[ \t]*(\S+)/.exec(rest) ?? [];
    const named = among.filter((one) => nameOf(one) === word);
    if (named.length > 0) rest = rest.slice(taken.length);
    return named.length > 0 ? named : undefined;
  };
  const ofRun = narrow(all, ({ report }) => report.runId);
  // The id of a run that no longer waits must not become a remark on another run's checkpoint.
  const stale = !ofRun && /^[ \t]*(\S+-[0-9a-f]{12}|\d{8}-\d{6}-\d{3})(\s|$)/.test(rest);
  const candidates = ofRun
    ? (narrow(ofRun, ({ wait }) => wait.step) ?? ofRun)
    : all.filter(({ report }) => !stale && belongsTo(report, event.thread, github));
  const choices: string[] = [];
  for (let found = CHOICE.exec(rest); found; found = CHOICE.exec(rest)) {
    choices.push(found[1] as string);
    rest = rest.slice(found[0].length);
  }

  const [first] = candidates;
  const repository = await github.repository();
  const rule = {
    allowed: first && reviewersOf(first.report, first.wait),
    roles: settings.roles,
  };
  const refusal = await attempt(delivery, first?.report.runId ?? `#${event.thread}`, () =>
    executeIfAllowed(repository, by, candidates.length === 1 ? rule : {}, async () => {
      if (!first) throw new CatalystError("No run waits for an answer here.", "NotWaiting");
      if (candidates.length > 1) {
        const forms = candidates.map(({ report, wait }) => `\`/catalyst ${decision} ${report.runId} ${wait.step}\``);
        throw new CatalystError(`Several steps wait. Write one of ${forms.join(", ")}.`, "AmbiguousAnswer");
      }
      const { runId } = first.report;
      const { step } = first.wait;
      return ledger.once(`answer-${event.at("comment.id")}`, () =>
        runs.answer(runId, {
          decision,
          step,
          choices,
          comment: rest.trim(),
          by,
          share: workspace !== undefined,
          precondition: (report) => requireAskedBefore(report, step, event.text("comment.created_at")),
        }),
      );
    }),
  );
  // Answering a stranger would let anyone make us comment.
  if (
    refusal &&
    refusal.code !== "EventSeen" &&
    (refusal.code !== "NotAllowed" || (await repository.permits(by, "write")))
  ) {
    await comment(delivery, `That was not taken as an answer. ${refusal.message}`);
  }
}

const CHOICE = /^[ \t]*--choice[= ]+(\S+)/;

/** Whether the run began in that issue or pull request, or opened it. */
function belongsTo({ labels, steps }: RunReport, thread: number | undefined, github: GitHub): boolean {
  const opened = steps.some(
    ({ action, value }) => github.opensThread(action) && isRecord(value) && value.number === thread,
  );
  return thread !== undefined && (opened || labels.thread === String(thread));
}

/** Those of the innermost playbook around the step that names any. */
function reviewersOf({ outline, steps }: RunReport, { step }: OpenWait): string[] | undefined {
  const around = steps
    .filter(({ path }) => step.startsWith(`${path}/`) && !step.startsWith(`${path}/gates/`))
    .map((outer) => outer.outline);
  return [outline, ...around].map((playbook) => playbook?.reviewers?.required).findLast((names) => names?.length);
}

/** Two people may approve one draft at once, and the second must not approve the next one unseen. */
function requireAskedBefore({ steps }: RunReport, path: string, written: string | undefined): void {
  const step = steps.find((other) => other.path === path);
  const asked = Math.max(step?.attempts.at(-1)?.startTime ?? 0, step?.answers.at(-1)?.at ?? 0);
  // GitHub gives whole seconds.
  if (Date.parse(written ?? "") + 1000 > asked) return;
  throw new CatalystError(`The comment is older than the question at "${path}".`, "NotWaiting");
}
