import { CatalystError, type RunReport } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Background } from "./background.js";
import { playbookChoices } from "./playbooks.js";
import { Reports } from "./reports.js";
import { reviewOf } from "./review.js";
import { PageSecrets } from "./secrets.js";
import type { PageServices } from "./services.js";
import { askedOf, runView, stepView } from "./views.js";

const ENDED_RUNS_LISTED = 100;

type Fields = Record<string, unknown>;
type Route = (fields: Fields) => Promise<unknown>;

/** What the page can ask, by method and path. Fields come from the query of a GET, and the body of a POST. */
export function createApi(services: PageServices, background: Background): Map<string, Route> {
  const { root, runs, playbooks } = services;
  const reports = new Reports(runs);
  const secrets = new PageSecrets(services);
  const withValues = async (fields: Fields): Promise<RunReport> =>
    (await reports.of(text(fields, "run"), { values: true })).report();

  return new Map<string, Route>(
    Object.entries({
      "GET /api/runs": async () =>
        (await runs.list({ archived: ENDED_RUNS_LISTED })).map(
          ({ runId, playbookName, status, startTime, endTime, currentStepName, waiting, error }) => ({
            runId,
            playbookName,
            status,
            startTime,
            endTime,
            currentStepName,
            waiting,
            error,
          }),
        ),
      "GET /api/playbooks": () => playbookChoices(playbooks),
      "GET /api/run": async (fields) => {
        const { version, report } = await reports.of(text(fields, "run"), { values: false });
        return fields.version === version ? { version } : { version, run: runView(await report()) };
      },
      "GET /api/step": async (fields) => stepView(root, await withValues(fields), text(fields, "step")),
      "GET /api/review": async (fields) => {
        const report = await withValues(fields);
        return reviewOf(services, report, text(fields, "step"), await secrets.maskerFor(report));
      },

      "POST /api/start": async (fields) => {
        const name = text(fields, "playbook");
        if (!playbooks.list().some((playbook) => playbook.name === name))
          throw new CatalystError(`There is no playbook "${name}".`, "PlaybookNotFound");
        const inputs = isRecord(fields.inputs) ? fields.inputs : {};
        secrets.noteInputs((await playbooks.load(name)).playbook, inputs);
        const executionMode = fields.autonomous === true ? "autonomous" : "manual";
        return background.begin((options) => runs.run(name, inputs, { ...options, executionMode }));
      },
      "POST /api/rerun": async (fields) => {
        const runId = text(fields, "run");
        const { file, playbookName } = await runs.report(runId, { values: false });
        const from = fields.from === undefined ? undefined : text(fields, "from");
        const rerun = { runId, from, keep: fields.keep === true };
        return background.begin((options) => runs.run(file ?? playbookName, {}, { ...options, rerun }));
      },
      "POST /api/answer": async (fields) => {
        const { decision, choices, comment, asked, keep } = fields;
        if (decision !== "approve" && decision !== "reject") throw invalid("decision");
        const [runId, step] = [text(fields, "run"), text(fields, "step")];
        return background.begin((options) =>
          runs.answer(runId, {
            ...options,
            decision,
            step,
            choices: Array.isArray(choices) ? choices.map(String) : [],
            comment: typeof comment === "string" ? comment : undefined,
            keep: keep === true,
            precondition: (report) => requireStillAsked(report, step, asked),
          }),
        );
      },
      "POST /api/resume": async (fields) => {
        const [retry, skip] = ["retry", "skip"].map((name) =>
          fields[name] === undefined ? undefined : text(fields, name),
        );
        return background.begin((options) =>
          runs.resume(text(fields, "run"), { ...options, retry, skip, keep: fields.keep === true }),
        );
      },
      "POST /api/cancel": (fields) => background.begin((options) => runs.cancel(text(fields, "run"), options)),
    } satisfies Record<string, Route>),
  );
}

/** An answer is for the question that the page showed, which another person or clone may have answered since. */
function requireStillAsked({ steps }: RunReport, path: string, asked: unknown): void {
  const step = steps.find((other) => other.path === path);
  if (step && askedOf(step) === asked) return;
  throw new CatalystError("This was answered while the page showed it.", "NotWaiting", "Look at the run again.");
}

function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  throw invalid(name);
}

function invalid(name: string): CatalystError {
  return new CatalystError(`The request has no valid "${name}".`, "InvalidRequest");
}
