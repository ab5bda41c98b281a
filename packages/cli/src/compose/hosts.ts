import { CatalystError, isCatalystError, type PlaybookState, type RunStore, type Runs } from "@catalyst/definition";

export interface RemoteRuns extends Runs {
  has(runId: string): Promise<boolean>;
}

export interface Hosts {
  local: Runs;
  /** Where `local` keeps its runs. */
  store: RunStore;
  /** Connects when it is first called. */
  remote(): Promise<RemoteRuns>;
  /** The host of new runs. It also wins where both have a run of one id. */
  first: "local" | "remote";
  /** Whether the list has the other host's runs too. */
  listBoth: boolean;
}

/** Starts runs on one host, and goes on with each on the host where it began. */
export function acrossHosts({ local, store, remote, first, listBoth }: Hosts): Runs {
  const isHere = (runId: string): Promise<boolean> =>
    store.read(runId).then(
      () => true,
      // A run that cannot be read is still here, and the local host says what is wrong with it.
      (error: unknown) => !(isCatalystError(error) && error.code === "RunNotFound"),
    );
  const firstHost = async (): Promise<Runs> => (first === "local" ? local : remote());

  /** With `share` or `takeOver`, a run that is nowhere else may be on the runs branch, which the local host reads. */
  async function hostOf(
    runId: string,
    { share, takeOver }: { share?: boolean; takeOver?: boolean } = {},
  ): Promise<Runs> {
    const mayBeHere = share || takeOver || (await isHere(runId));
    if (first === "local") return mayBeHere ? local : remote().catch((error: unknown) => notFoundHere(runId, error));
    const other = await remote();
    return mayBeHere && !(await other.has(runId)) ? local : other;
  }

  return {
    run: async (playbook, inputs, options) =>
      (await (options?.rerun ? hostOf(options.rerun.runId) : firstHost())).run(playbook, inputs, options),
    resume: async (runId, options) => (await hostOf(runId, options)).resume(runId, options),
    answer: async (runId, options) => (await hostOf(runId, options)).answer(runId, options),
    cancel: async (runId, options) => (await hostOf(runId, options)).cancel(runId, options),
    status: async (runId) => (await hostOf(runId)).status(runId),
    report: async (runId, options) => (await hostOf(runId)).report(runId, options),
    revision: async (runId) => (await hostOf(runId)).revision?.(runId),
    async list(options) {
      if (!listBoth) return (await firstHost()).list(options);
      return merged(
        [...(await local.list(options)), ...(await (await remote()).list(options))],
        options?.archived ?? 0,
      );
    },
  };
}

/** A caller who asked for this machine gets the refusal that this machine would give. */
function notFoundHere(runId: string, cause: unknown): never {
  if (!isCatalystError(cause)) throw cause;
  const message = `There is no run ${JSON.stringify(runId)} here, and Temporal could not be asked. ${cause.message}`;
  throw new CatalystError(message, "RunNotFound", cause.guidance, cause);
}

/** Of two runs with one id, the later in `states` stays. */
function merged(states: PlaybookState[], archived: number): PlaybookState[] {
  let ended = 0;
  return [...new Map(states.map((state) => [state.runId, state])).values()]
    .sort((a, b) => b.startTime.localeCompare(a.startTime))
    .filter(({ status }) => (status !== "completed" && status !== "cancelled") || ++ended <= archived);
}
