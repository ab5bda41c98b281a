import { setMaxListeners } from "node:events";
import type { Records, RunQuery } from "@catalyst/definition";
import { takeGitHubEvent } from "./http/github-hook.js";
import { Intake } from "./http/intake.js";
import { listen } from "./http/listen.js";
import { createRoutes } from "./http/routes.js";
import { SignIn } from "./http/sign-in.js";
import { Webhooks } from "./http/webhooks.js";
import { sha256 } from "./ids.js";
import { Tokens } from "./people/tokens.js";
import { Dispatcher } from "./queue/dispatcher.js";
import { Repeat } from "./queue/repeat.js";
import { Walks } from "./queue/walks.js";
import { RunIndex } from "./runs/run-index.js";
import type { ServeServices, Visitor } from "./services.js";
import { DEFAULTS } from "./settings.js";
import { GitHubEvents } from "./starts/github-events.js";
import { Refusals } from "./starts/refusals.js";
import { Scheduler } from "./starts/scheduler.js";
import { Starts } from "./starts/starts.js";

export interface ServerOptions {
  /** By default the one that the project's last server had, or else a free one. */
  port?: number;
  host?: string;
  /** The most runs in flight. */
  maxRuns?: number;
}

export interface Server {
  url: string;
  /** Interrupts the runs in flight, which the next server takes up. */
  close(): Promise<void>;
}

/** The record `address` of the records `server`. */
interface Address {
  url: string;
  port: number;
}

const TICK = 500;
const SWEEP_NOTICES_EVERY = 5000;
const TIDY_EVERY = 86_400_000;
const DELIVERIES_REMEMBERED = 90 * 86_400_000;

/**
 * Serves a project. Any number of servers may: each takes deliveries and serves the page, and the one that holds a lock
 * leads. It alone keeps the schedules and takes runs from the queue.
 */
export async function startServer(services: ServeServices, options: ServerOptions = {}): Promise<Server> {
  const { records, notices, github, settings, log } = services;
  const { host = "127.0.0.1", maxRuns = DEFAULTS.maxRuns } = options;
  const [own, seen, tokens] = [await records("server"), await records("deliveries"), await Tokens.open(records)];
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  let lead: ReturnType<Records["tryLock"]>;
  const leads = (): boolean => lead?.held === true && !stop.signal.aborted;

  const index = new RunIndex(services.runs);
  const walks = new Walks(services, stop.signal, leads);
  const { runs } = walks;
  const refusals = new Refusals(await records("refusals"), services);
  const dispatcher = new Dispatcher(services, { index, walks, refusals, maxRuns });
  const starts = new Starts(runs, seen, () => dispatching.soon());
  const scheduler = new Scheduler(services, {
    marks: await records("schedules"),
    starts,
    refusals,
    unfinishedOf: (schedule) => index.refresh().then(() => dispatcher.unfinishedOf(schedule)),
  });
  const inbox = await records("github");
  const events =
    github && new GitHubEvents(github, { inbox, seen, runs, index, starts, refusals, signal: stop.signal });
  const intake = new Intake(settings, () => dispatcher.queued);

  const visitorOf = (login: string): Visitor => ({
    login,
    runs: services.runsAs(runs, login),
    async find(query: RunQuery) {
      const page = await index.find(query);
      return { ...page, runs: page.runs.map((run) => ({ ...run, held: dispatcher.whyHeld(run.runId) })) };
    },
    schedules: async () => ({
      schedules: (await scheduler.view()).map(({ last, ...schedule }) => ({
        ...schedule,
        last: last && { ...last, status: index.get(last.runId ?? "")?.status },
      })),
      refusals: refusals.latest(),
    }),
  });
  const routes = createRoutes({
    page: services.page,
    signIn: new SignIn(tokens, `catalyst-${sha256(own.pathOf("address")).slice(0, 8)}`),
    webhooks: new Webhooks(services, { tokens, intake, starts, refusals }),
    github: events && ((request) => takeGitHubEvent(request, { secret: github.secret, events, intake, leads })),
    visitorOf,
  });

  function tryToLead(): void {
    if (leads() || stop.signal.aborted) return;
    lead = own.tryLock("lead");
    if (lead) own.put("address", { url, port } satisfies Address);
  }
  const whileLeading = (interval: number, work: () => Promise<void> | void): Repeat =>
    new Repeat(interval, () => (leads() ? work() : undefined), log);
  let lastDispatch = 0;
  const dispatch = async (): Promise<void> => {
    // A sender waits for its reply, and a run that is on disk can wait. It is not kept waiting for ever.
    if (intake.isBehind && performance.now() - lastDispatch < 2 * TICK) return;
    lastDispatch = performance.now();
    tryToLead();
    await index.refresh();
    if (leads()) dispatcher.dispatch();
  };
  const dispatching = new Repeat(TICK, dispatch, log);
  const repeats = [
    dispatching,
    whileLeading(TICK, () => scheduler.tick()),
    whileLeading(2 * TICK, () => events?.sweep()),
    whileLeading(SWEEP_NOTICES_EVERY, () => notices?.sweep(log)),
    whileLeading(TIDY_EVERY, () => seen.expire(Date.now() - DELIVERIES_REMEMBERED).then(() => tokens.expireSessions())),
  ];
  walks.onRoom = () => dispatching.soon();
  index.onChange((runId, state, before) => {
    // On Temporal a timer moves a run on with no process of ours watching.
    if (index.polls && leads() && before && state && state.status !== "running") void notices?.expect(runId, log)();
  });

  // The links in earlier notices go on working if the port stays.
  const ports = options.port === undefined ? [own.get<Address>("address")?.port ?? 0, 0] : [options.port];
  const { server, url, port } = await listen(routes, { host, ports, log });
  tryToLead();
  if (!leads()) log("Another server keeps this project's schedules and queue. This one takes over if that one stops.");
  for (const repeat of repeats) repeat.soon();

  return {
    url,
    async close() {
      stop.abort();
      const closed = new Promise((resolve) => server.close(resolve).closeIdleConnections());
      await Promise.all(repeats.map((repeat) => repeat.stop()));
      await Promise.all([walks.ended(), events?.ended()]);
      await refusals.sent();
      server.closeAllConnections();
      await closed;
      index.close();
      lead?.release();
    },
  };
}
