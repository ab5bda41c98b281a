import { type Answer, CatalystError } from "@catalyst/definition";
import { executeIfAllowed } from "../permission.js";
import { reviewersAt } from "../reviewers.js";
import { unfinishedRuns } from "../unfinished.js";
import { attempt, comment, type Delivery } from "./delivery.js";
import { belongsHere, looksLikeRunId, threadOf } from "./threads.js";
import { perform } from "./walk.js";

/** `/catalyst approve [run [step]] [--choice KEY] remarks`, and the same with `reject`. */
export async function answerByComment(delivery: Delivery, decision: Answer["decision"], text: string): Promise<void> {
  const { event, github, ledger, settings } = delivery;
  const by = event.text("comment.user.login") ?? event.text("review.user.login") ?? "";
  const all = (await unfinishedRuns(delivery))
    .filter(({ status }) => status === "paused")
    .flatMap((report) =>
      report.waits.filter(({ kind }) => ANSWERABLE.includes(kind)).map((wait) => ({ report, wait })),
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
  const stale = !ofRun && looksLikeRunId(/^[ \t]*(\S*)/.exec(rest)?.[1] ?? "");
  const candidates = ofRun
    ? (narrow(ofRun, ({ wait }) => wait.step) ?? ofRun)
    : all.filter(({ report }) => !stale && belongsHere(report, delivery));
  const choices: string[] = [];
  for (let found = CHOICE.exec(rest); found; found = CHOICE.exec(rest)) {
    choices.push(found[1] as string);
    rest = rest.slice(found[0].length);
  }

  const [first] = candidates;
  const repository = await github.repository();
  const rule = {
    allowed: first && reviewersAt(first.report, first.wait.step),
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
      const answer = { decision, step, choices, comment: rest.trim(), by };
      const written = event.text("comment.created_at") ?? event.text("review.submitted_at");
      return ledger.once(`answer-${event.at("comment.id") ?? event.at("review.id")}`, () =>
        perform(delivery, { kind: "answer", runId, answer, written }, threadOf(first.report)),
      );
    }),
  );
  // Answering a stranger would let anyone make us comment.
  if (
    refusal &&
    !["EventSeen", "RunClaimed", "RunAbandoned"].includes(refusal.code) &&
    (refusal.code !== "NotAllowed" || (await repository.permits(by, "write")))
  ) {
    await comment(delivery, `That was not taken as an answer. ${refusal.message}`);
  }
}

const ANSWERABLE = ["approval", "question", "inquiry"];
const CHOICE = /^[ \t]*--choice[= ]+(\S+)/;
