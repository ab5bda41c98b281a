import { CatalystError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Backend, Report } from "./backend.js";
import { reviewOf } from "./review.js";
import { askedOf, runView, stepView } from "./views.js";

type Fields = Record<string, unknown>;
type Route = (fields: Fields) => Promise<unknown>;

/** What the page can ask, by method and path. Fields come from the query of a GET, and the body of a POST. */
export function createApi(backend: Backend): Map<string, Route> {
  // The page asks every second, and reading a long journal is the one slow thing here.
  const cache = new Map<boolean, { key: string; report: Promise<Report> }>();
  async function reportOf(fields: Fields, values: boolean): Promise<Report> {
    const runId = text(fields, "run");
    const key = `${runId} ${await backend.version(runId)}`;
    if (cache.get(values)?.key !== key) cache.set(values, { key, report: backend.report(runId, { values }) });
    return cache.get(values)?.report as Promise<Report>;
  }
  const begun = async (runId: Promise<string>): Promise<unknown> => ({ runId: await runId });

  return new Map<string, Route>(
    Object.entries({
      "GET /api/runs": async () =>
        (await backend.runs()).map(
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
      // A secret's default is a secret too.
      "GET /api/playbooks": async () =>
        (await backend.playbooks()).map((playbook) => ({
          ...playbook,
          inputs: playbook.inputs.map((input) =>
            input.secret && input.default !== undefined ? { ...input, default: undefined, required: false } : input,
          ),
        })),
      "GET /api/run": async (fields) => {
        const version = await backend.version(text(fields, "run"));
        return fields.version === version ? { version } : { version, run: runView(await reportOf(fields, false)) };
      },
      "GET /api/step": async (fields) => stepView(backend.root, await reportOf(fields, true), text(fields, "step")),
      "GET /api/review": async (fields) => reviewOf(backend, await reportOf(fields, true), text(fields, "step")),

      "POST /api/start": async (fields) => {
        const name = text(fields, "playbook");
        if (!(await backend.playbooks()).some((playbook) => playbook.name === name))
          throw new CatalystError(`There is no playbook "${name}".`, "PlaybookNotFound");
        return begun(backend.start(name, isRecord(fields.inputs) ? fields.inputs : {}, fields.autonomous === true));
      },
      "POST /api/answer": async (fields) => {
        const { decision, choices, comment, asked, keep } = fields;
        if (decision !== "approve" && decision !== "reject") throw invalid("decision");
        const step = text(fields, "step");
        const now = (await reportOf(fields, false)).steps.find(({ path }) => path === step);
        if (!now || askedOf(now) !== asked)
          throw new CatalystError(
            "This was answered while the page showed it.",
            "NotWaiting",
            "Look at the run again.",
          );
        const given = {
          choices: Array.isArray(choices) ? choices.map(String) : [],
          comment: typeof comment === "string" ? comment : undefined,
        };
        return begun(backend.answer(text(fields, "run"), { decision, step, ...given, keep: keep === true }));
      },
      "POST /api/resume": (fields) => {
        const [retry, skip] = ["retry", "skip"].map((name) =>
          fields[name] === undefined ? undefined : text(fields, name),
        );
        return begun(backend.resume(text(fields, "run"), { retry, skip, keep: fields.keep === true }));
      },
      "POST /api/cancel": (fields) => begun(backend.cancel(text(fields, "run"))),
    } satisfies Record<string, Route>),
  );
}

function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  throw invalid(name);
}

function invalid(name: string): CatalystError {
  return new CatalystError(`The request has no valid "${name}".`, "InvalidRequest");
}
