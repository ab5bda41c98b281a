import type { RunQuery } from "@catalyst/definition";
import { playbookChoices } from "../playbooks.js";
import type { PageServices } from "../services.js";
import { type Fields, invalid, optionalCount, optionalText, type Route } from "./fields.js";

const STATUSES = ["running", "paused", "completed", "failed", "interrupted", "cancelled", "waiting", "unfinished"];
const ENDED_RUNS_LISTED = 100;
const LONGEST_PAGE = 1000;

export function listRoutes({ runs, playbooks }: PageServices): Record<string, Route> {
  return {
    "GET /api/me": async (_, { login }) => ({ login }),
    "GET /api/list": (fields, { find }) => find(queryOf(fields)),
    "GET /api/runs": async (fields, { find, login }) => {
      const query = queryOf(fields);
      if (login !== undefined || Object.values(query).some((value) => value !== undefined))
        return (await find(query)).runs;
      return (await runs.list({ archived: ENDED_RUNS_LISTED })).map(
        ({ runId, playbookName, status, startTime, endTime, currentStepName, waiting, error }) => ({
          ...{ runId, playbookName, status, startTime, endTime, currentStepName, waiting, error },
        }),
      );
    },
    "GET /api/playbooks": () => playbookChoices(playbooks),
    "GET /api/schedules": async (_, { schedules }) => (await schedules?.()) ?? { schedules: [], refusals: [] },
  };
}

function queryOf(fields: Fields): RunQuery {
  const [playbook, status, text] = ["playbook", "status", "text"].map(
    (name) => optionalText(fields, name) || undefined,
  );
  const [offset, limit] = ["offset", "limit"].map((name) => optionalCount(fields, name));
  const [since, until] = ["since", "until"].map((name) => {
    const time = fields[name] ? Date.parse(String(fields[name])) : undefined;
    if (Number.isNaN(time)) throw invalid(name);
    return time;
  });
  if (status !== undefined && !STATUSES.includes(status)) throw invalid("status");
  const most = limit && Math.min(limit, LONGEST_PAGE);
  return { playbook, status: status as RunQuery["status"], text, since, until, offset, limit: most };
}
