import {
  type ActionContext,
  type Answer,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
  type RunWriter,
} from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import type { RunEvent } from "../journal/events.js";
import { History } from "../journal/history.js";
import type { Parts } from "../parts.js";
import { compile } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import type { PlanStep } from "../plan/plan.js";
import { missingFromEnvironment } from "../secrets/secrets.js";
import { tokenNames } from "../start.js";
import { toData } from "../values/data.js";
import { Scope } from "../values/scope.js";
import { Attempt } from "../walk/attempt.js";
import { checkedConfig } from "../walk/config.js";
import { failureOf } from "../walk/outcome.js";
import { releaseKept } from "../walk/release.js";
import { keptOf } from "../walk/result.js";
import { Run } from "../walk/run.js";
import { Stop } from "../walk/stop.js";
import { type EffectNote, type EffectReply, type EffectRequest, type Revealed, variableFor } from "./protocol.js";

export interface PerformOptions {
  signal?: AbortSignal;
  /** The path of the attempt's log files, without its ending. */
  logFile?: string;
  /** Called before the action goes on, so that a note can be made to outlast this process. */
  onNote?(note: EffectNote): void;
}

const REMEMBERED_SECRETS = 1000;

/** Makes the attempts that another process's walker asks for. */
export class Performer {
  /** The values of secret steps. They stay in this process's memory, and any other process reads its own. */
  readonly #revealed = new Map<string, Revealed>();

  constructor(private readonly parts: Parts) {}

  async perform(request: EffectRequest, options: PerformOptions = {}): Promise<EffectReply> {
    const notes: EffectNote[] = [];
    const run = this.#runFor(request, options, notes);
    const { codec } = run;
    let made: { result: PlaybookActionResult | "aborted" | undefined; attempt?: Attempt };
    try {
      made = await this.#attempt(run, request, options.signal);
    } catch (error) {
      made = { result: { error: thrownBy(request, error) } };
    }
    await releaseKept(run);
    const { result, attempt } = made;
    if (result === "aborted") return { notes };
    if (!result) return { notes, ending: { kind: "nothing" } };

    const { value, error: failure } = keptOf(result, {
      path: request.path,
      secret: request.secret,
      limit: this.parts.limits.valueBytes,
    });
    if (request.secret && !failure) {
      if (this.#revealed.size >= REMEMBERED_SECRETS) this.#revealed.clear();
      this.#revealed.set(keyOf(request), { value, writes: Object.fromEntries(attempt?.writes ?? []) });
      return { notes, ending: { kind: "concealed" } };
    }
    const fields = request.secret ? { value } : { value, message: result.message, wait: toData(result.wait) };
    return {
      notes,
      ending: {
        kind: "result",
        fields: codec.encodeFields(fields),
        error: failure && codec.encodeFailure(failure),
        writes: request.secret ? undefined : codec.encodeWrites(attempt?.writes),
        logs: attempt?.logs.map((entry) => codec.encodeFields(entry)) ?? [],
      },
    };
  }

  async reveal(request: EffectRequest): Promise<Revealed> {
    if (!this.#revealed.has(keyOf(request))) await this.perform({ ...request, method: "execute", secret: true });
    const revealed = this.#revealed.get(keyOf(request));
    if (revealed) return revealed;
    const message = `The secret step "${request.path}" could not be run again on this worker.`;
    throw new CatalystError(message, "SecretMissing", "Give every worker what the step needs.");
  }

  /** A run that has only what one attempt needs, and whose journal is the notes. */
  #runFor({ runId }: EffectRequest, { logFile, onNote }: PerformOptions, notes: EffectNote[]): Run {
    const append = (event: RunEvent): void => {
      if (event.type !== "process" && event.type !== "progress" && event.type !== "spend") return;
      onNote?.(event);
      if (event.type !== "process") notes.push(event);
    };
    const idle = async (): Promise<void> => {};
    const writer: RunWriter = {
      runId,
      append,
      logFile: () => logFile,
      events: () => [],
      flush: idle,
      saveSnapshot: idle,
      receive: idle,
      close: idle,
    };
    const run = new Run(this.parts, writer, new History(), {});
    run.commit();
    return run;
  }

  async #attempt(
    run: Run,
    request: EffectRequest,
    signal?: AbortSignal,
  ): Promise<{ result: PlaybookActionResult | "aborted" | undefined; attempt: Attempt }> {
    const { catalog, dependencies, host } = this.parts;
    const { codec } = run;
    const { action: name, path, withheld } = request;
    const metadata = catalog.registry[name];
    if (!metadata) {
      throw new CatalystError(
        `This worker has no action "${name}".`,
        "UnknownAction",
        didYouMean(name, Object.keys(catalog.registry), "Install it on every worker."),
      );
    }
    await this.#readSecrets(run, request);
    const [missing] = await dependencies.missing(metadata.dependencies);
    if (missing)
      throw new CatalystError(missing, "MissingDependency", "Provide it on the worker, then resume the run.");

    const playbook = {
      ...request.playbook,
      steps: [{ action: name, name: request.name, config: codec.decode(request.authored) }],
    };
    const plan = compile({ playbook, file: codec.decode(request.playbook.file) }, catalog.registry);
    const step = plan.steps.steps[0] as PlanStep;
    const config = checkedConfig(step, codec.decode(request.config));
    const record = Object.assign(run.history.at(path), { progress: request.progress, feedback: request.feedback });
    const stop = new Stop();
    const frame = {
      run,
      plan,
      record,
      stop,
      cwd: host.files.resolve(request.cwd),
      callers: [],
      depth: 0,
      secret: request.secret,
      budgets: [{ record, limit: request.budget }],
    };
    const scope = new Scope(undefined, Object.fromEntries(codec.decode<[string, unknown][]>(request.variables)));
    const attempt = new Attempt(
      { step, record, path, frame, scope, wanted: true },
      codec.decode<Answer | undefined>(request.answer),
    );
    const action = (await catalog.load(name)) as PlaybookAction;

    const abort = (): void => stop.request("cancel");
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    let nothing = false;
    const result = await attempt.run(undefined, async (lent) => {
      const get = (variable: string): unknown => {
        if (!withheld.includes(variable)) return lent.variables.get(variable);
        throw new CatalystError(
          `"${variable}" is too large to be sent to this action unasked.`,
          "VariableNotSent",
          "Pass it in the step's config.",
        );
      };
      const context: ActionContext = {
        ...lent,
        playbook: { ...lent.playbook, files: codec.decode(request.playbook.files) },
        idempotencyKey: request.idempotencyKey,
        variables: { ...lent.variables, get },
      };
      if (request.method === "execute") return action.execute(config, context);
      const recovered = await action
        .recover?.(config, context)
        .catch((error: unknown) => ({ error: thrownBy(request, error) }));
      nothing = recovered === undefined;
      return recovered ?? {};
    });
    signal?.removeEventListener("abort", abort);
    attempt.close();
    return { result: nothing ? undefined : result, attempt };
  }

  async #readSecrets(run: Run, request: EffectRequest): Promise<void> {
    const { secrets } = run;
    const { host } = this.parts;
    secrets.maskEnvironment(tokenNames(this.parts));
    for (const [index, [id, source]] of request.secrets.entries()) {
      if (source.from === "env") secrets.fromEnvironment([source.name]);
      else if (source.from === "input") {
        const value = host.env[variableFor(source.name)];
        if (!value) throw missingFromEnvironment([variableFor(source.name)]);
        secrets.add(id, value);
      } else if (source.from === "template") secrets.addDerived(id, secrets.derivedFrom(source));
      else {
        const { path, name, action, config, cwd } = source;
        const earlier = {
          path,
          name,
          action,
          config,
          cwd: host.files.resolve(cwd),
          authored: config,
          secrets: request.secrets.slice(0, index),
        };
        secrets.add(
          id,
          await this.reveal({ ...request, ...earlier, progress: undefined, answer: undefined, feedback: undefined }),
        );
      }
    }
  }
}

function keyOf({ runId, path, action, config }: EffectRequest): string {
  return hashOf([runId, path, action, config]);
}

/** An error that `recover` throws means "cannot tell", and one that it returns is the attempt's own. */
function thrownBy({ method, path }: EffectRequest, error: unknown): CatalystError {
  const { message, code, guidance, metadata } = failureOf(error, path);
  return Object.assign(new CatalystError(message, code, guidance), {
    metadata: method === "recover" ? { thrown: true } : metadata,
  });
}
