import {
  CatalystError,
  type ContinueOptions,
  type ExecutionResult,
  isCatalystError,
  type RunReport,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Background } from "../background.js";
import type { Reports } from "../reports.js";
import { reviewOf } from "../review.js";
import type { PageSecrets } from "../secrets.js";
import type { PageServices } from "../services.js";
import { askedOf } from "../views.js";
import { type Fields, invalid, optionalText, type Route, text } from "./fields.js";

/** The routes that start a run, or move one on. */
export function commandRoutes(
  services: PageServices,
  { reports, secrets, background }: { reports: Reports; secrets: PageSecrets; background: Background },
): Record<string, Route> {
  const { playbooks } = services;

  /** A refusal for want of a secret names it, so that the page can ask for it and send the request again. */
  async function goOn(fields: Fields, walk: (options: ContinueOptions) => Promise<ExecutionResult>): Promise<unknown> {
    const given = new Map(Object.entries(isRecord(fields.secrets) ? fields.secrets : {}));
    let missing: string | undefined;
    const askSecret = async (name: string): Promise<string | undefined> => {
      const value = given.get(name);
      if (typeof value === "string") secrets.note(value);
      else missing = name;
      return typeof value === "string" ? value : undefined;
    };
    try {
      return await background.begin((options) => walk({ ...options, askSecret, keep: fields.keep === true }));
    } catch (error) {
      if (isCatalystError(error) && error.code === "SecretMissing") error.metadata = { secret: missing };
      throw error;
    }
  }

  async function requireStillShown(runId: string, step: string, version: string): Promise<void> {
    const report = await (await reports.of(runId, { values: true })).report();
    const now = await reviewOf(services, report, step, await secrets.maskerFor(report));
    if (now.version.split(".")[0] === version.split(".")[0]) return;
    throw new CatalystError("A document changed while the page showed it.", "ReviewChanged", "Read it again.");
  }

  return {
    "POST /api/start": async (fields, { runs }) => {
      const name = text(fields, "playbook");
      if (!playbooks.list().some((playbook) => playbook.name === name))
        throw new CatalystError(`There is no playbook "${name}".`, "PlaybookNotFound");
      const inputs = isRecord(fields.inputs) ? fields.inputs : {};
      secrets.noteInputs((await playbooks.load(name)).playbook, inputs);
      const executionMode = fields.autonomous === true ? "autonomous" : "manual";
      return background.begin((options) => runs.run(name, inputs, { ...options, executionMode }));
    },
    "POST /api/rerun": async (fields, { runs }) => {
      const [runId, from] = [text(fields, "run"), optionalText(fields, "from")];
      const { file, playbookName } = await runs.report(runId, { values: false });
      return goOn(fields, ({ keep, askSecret, ...options }) =>
        runs.run(file ?? playbookName, {}, { ...options, rerun: { runId, from, keep, askSecret } }),
      );
    },
    "POST /api/answer": async (fields, { runs }) => {
      const { decision, choices, comment, asked, reviewed } = fields;
      if (decision !== "approve" && decision !== "reject") throw invalid("decision");
      const [runId, step] = [text(fields, "run"), text(fields, "step")];
      if (decision === "approve" && typeof reviewed === "string") await requireStillShown(runId, step, reviewed);
      return goOn(fields, (options) =>
        runs.answer(runId, {
          ...options,
          decision,
          step,
          choices: Array.isArray(choices) ? choices.map(String) : [],
          comment: typeof comment === "string" ? comment : undefined,
          precondition: (report) => requireStillAsked(report, step, asked),
        }),
      );
    },
    "POST /api/resume": async (fields, { runs }) => {
      const [retry, skip] = [optionalText(fields, "retry"), optionalText(fields, "skip")];
      return goOn(fields, (options) => runs.resume(text(fields, "run"), { ...options, retry, skip }));
    },
    "POST /api/cancel": (fields, { runs }) => goOn(fields, (options) => runs.cancel(text(fields, "run"), options)),
  };
}

/** An answer is for the question that the page showed, which another person or clone may have answered since. */
function requireStillAsked({ steps }: RunReport, path: string, asked: unknown): void {
  const step = steps.find((other) => other.path === path);
  if (step && askedOf(step) === asked) return;
  throw new CatalystError("This was answered while the page showed it.", "NotWaiting", "Look at the run again.");
}
