import { parseArgs } from "node:util";
import { CatalystError, type RunReport, type Spending } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { executeIfAllowed } from "../permission.js";
import { unfinishedRuns } from "../unfinished.js";
import { attempt, comment, type Delivery } from "./delivery.js";
import { runsAtWorkIn } from "./status.js";
import { quoted } from "./status-text.js";
import { belongsHere, looksLikeRunId, threadOf } from "./threads.js";
import { perform, type Request } from "./walk.js";

const FLAGS = {
  "take-over": { type: "boolean" },
  keep: { type: "boolean" },
  retry: { type: "string", multiple: true },
  skip: { type: "string", multiple: true },
  from: { type: "string" },
  budget: { type: "string" },
} as const;

/** `/catalyst resume [run] [flags]` and `/catalyst cancel [run]`, from someone who may start that playbook. */
export async function obeyComment(delivery: Delivery, word: "resume" | "cancel", text: string): Promise<void> {
  const { event, github, ledger, settings } = delivery;
  const { permission, allow = {}, apps } = settings.triggers ?? {};
  const by = event.text("sender.login") ?? "";
  const repository = await github.repository();
  const mayStart = <T>(playbook: string | undefined, work: () => Promise<T>): Promise<T> =>
    executeIfAllowed(repository, by, { permission, apps, roles: settings.roles, allowed: allow[playbook ?? ""] }, work);

  const error = await attempt(delivery, `#${event.thread}`, async () => {
    const all = await unfinishedRuns(delivery);
    const [first = "", ...others] = text.split("\n")[0]?.trim().split(/\s+/) ?? [];
    const isNamed = looksLikeRunId(first) || all.some(({ runId }) => runId === first);
    const ids = isNamed ? [first] : await runsHere(delivery, all);
    const [runId = ""] = ids;
    const report = all.find((one) => one.runId === runId);
    // A run in its first job is known only by its id, which begins with its playbook's name.
    return mayStart(report?.playbookName ?? runId.replace(/-[0-9a-f]{12}$/, ""), () => {
      if (ids.length === 0) throw new CatalystError("No unfinished run belongs to this thread.", "NotWaiting");
      if (ids.length > 1)
        throw new CatalystError(`Several runs belong here. Name one of ${ids.join(", ")}.`, "AmbiguousAnswer");
      const request = requestOf(word, runId, isNamed ? others : [first, ...others]);
      const key = `${word}-${event.at("comment.id") ?? event.at("review.id")}`;
      return ledger.once(key, () => perform(delivery, request, report && threadOf(report)));
    });
  });
  // Answering a stranger would let anyone make us comment. Of a run that was left behind, its own comment tells.
  if (!error || ["EventSeen", "RunAbandoned"].includes(error.code)) return;
  if (error.code === "NotAllowed" && !(await repository.permits(by, "write"))) return;
  await comment(
    delivery,
    `\`/catalyst ${word}\` was not done${error.code === "RunClaimed" ? " yet" : ""}.\n\n${quoted(`${error.message} ${error.guidance}`)}`,
  );
}

async function runsHere(delivery: Delivery, all: RunReport[]): Promise<string[]> {
  const { thread } = delivery.event;
  const stopped = all.filter((report) => belongsHere(report, delivery)).map(({ runId }) => runId);
  return stopped.length > 0 || thread === undefined ? stopped : runsAtWorkIn(delivery, thread);
}

/** Words that are no flags are remarks for people. */
function requestOf(kind: "resume" | "cancel", runId: string, args: string[]): Request {
  try {
    const {
      "take-over": takeOver,
      budget,
      ...options
    } = parseArgs({ args, options: FLAGS, allowPositionals: true }).values;
    return kind === "cancel"
      ? { kind, runId, takeOver }
      : { kind, runId, takeOver, options: { ...options, budget: budgetOf(budget) } };
  } catch (error) {
    const flags = Object.keys(FLAGS).map((flag) => `--${flag}`);
    throw new CatalystError(
      `${messageOf(error).split(". ")[0]}.`,
      "InvalidChoice",
      `The flags are ${flags.join(", ")}.`,
    );
  }
}

function budgetOf(text: string | undefined): Spending | undefined {
  const amounts = text?.split(",").map((part) => {
    const [, currency, amount] = /^(usd|tokens)=(\d+(?:\.\d+)?)$/.exec(part) ?? [];
    if (!currency) throw new Error("A budget is written like usd=5 or tokens=100000");
    return [currency, Number(amount)];
  });
  return amounts && Object.fromEntries(amounts);
}
