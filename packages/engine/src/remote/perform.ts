import { CatalystError, type EffectEnding, type Spending } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { loadAction, standInFor } from "../invoke/action.js";
import { Attempt } from "../invoke/attempt.js";
import { type Runtime, releaseKept } from "../invoke/invocation.js";
import { keptOf } from "../invoke/kept.js";
import { failureOf } from "../outcomes/outcome.js";
import type { Parts } from "../parts/parts.js";
import { hashOf } from "../plan/hash.js";
import { REACH } from "../secrets/learn.js";
import { missingFromEnvironment } from "../secrets/secrets.js";
import { checkedConfig } from "../values/checked-config.js";
import { toData } from "../values/data.js";
import { type EffectNote, type EffectReply, type EffectRequest, type Revealed, variableFor } from "./protocol.js";
import { invocationOf, leftOf, runtimeFor } from "./request.js";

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

  constructor(private readonly parts: Parts) {
    const local = parts.interceptors.find(
      ({ keys, playbook, step, action, round, flow }) => !keys && (playbook ?? step ?? action ?? round ?? flow),
    );
    if (!local) return;
    const message = `The interceptor "${local.name}" works around steps or flows, and a worker sees only effects.`;
    throw new CatalystError(message, "InterceptorNotPortable", "Give it an `effect` hook alone, or run locally.");
  }

  async perform(request: EffectRequest, options: PerformOptions = {}): Promise<EffectReply> {
    const { action, path, secret = false, idempotent = false } = request;
    const step = { action, traits: this.parts.catalog.registry[action], secret, idempotent };
    const runtime = runtimeFor(this.parts, request, options.logFile);
    const { codec } = runtime;
    const trace = new Set(request.trace);
    const notes: EffectNote[] = [];
    const record = (note: EffectNote): void => {
      options.onNote?.(note);
      if (note.type !== "process") notes.push(note);
    };
    const remainingBudget = (): Spending => leftOf(request.budget, notes);
    let attempt: Attempt | undefined;
    let result: EffectEnding | "aborted";
    try {
      if (!step.traits) throw unknownAction(this.parts, action);
      await this.#readSecrets(runtime, request);
      const invocation = { ...invocationOf(runtime, request), step, record, remainingBudget, trace };
      const maker =
        standInFor(this.parts, step) ??
        (await loadAction(this.parts, step, { env: invocation.env, where: " on the worker" }));
      attempt = new Attempt(runtime, invocation, maker);
      result = await make(attempt, request, options.signal);
    } catch (error) {
      result = { error: thrownBy(request, error) };
    }
    await releaseKept(runtime);
    if (result === "aborted") return { notes };
    if (!result) return { notes, ending: { kind: "nothing" } };

    const { value, error: failure } = keptOf(
      attempt ?? { runtime, invocation: { step, path, trace }, maker: { recovers: false } },
      result,
    );
    if (request.secret && !failure) {
      if (this.#revealed.size >= REMEMBERED_SECRETS) this.#revealed.clear();
      this.#revealed.set(keyOf(request), { value, writes: Object.fromEntries(attempt?.lent.writes ?? []) });
      return { notes, ending: { kind: "concealed" } };
    }
    const writes = Array.from(
      attempt?.lent.writes ?? [],
      ([name, written]) => [name, codec.hold(written, trace)] as const,
    );
    const fields = request.secret ? { value } : { value, message: result.message, wait: toData(result.wait) };
    return {
      notes,
      ending: {
        kind: "result",
        fields: codec.encodeFields(fields, trace),
        error: failure && codec.encodeFailure(failure, trace),
        writes: request.secret ? undefined : codec.encodeWrites(new Map(writes)),
        logs: attempt?.lent.logs.map((entry) => codec.encodeFields(entry, trace)) ?? [],
        trace: [...trace],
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

  async #readSecrets({ secrets }: Runtime, request: EffectRequest): Promise<void> {
    const { host } = this.parts;
    secrets.maskEnvironment(this.parts.catalog.tokenNames());
    for (const [index, [id, source]] of request.secrets.entries()) {
      if (source.from === "env") secrets.fromEnvironment([source.name]);
      else if (source.from === "input") {
        const value = host.env[variableFor(source.name)];
        if (!value) throw missingFromEnvironment([variableFor(source.name)]);
        secrets.add(id, value, REACH.declared);
      } else if (source.from === "template") secrets.deriveAgain(id, source);
      else {
        const { path, name, action, config, cwd, env } = source;
        const earlier = {
          path,
          name,
          action,
          config,
          cwd,
          env,
          authored: config,
          secrets: request.secrets.slice(0, index),
        };
        secrets.add(
          id,
          await this.reveal({
            ...request,
            ...earlier,
            progress: undefined,
            answer: undefined,
            feedback: undefined,
            notes: undefined,
          }),
          REACH.step,
        );
      }
    }
  }
}

async function make(attempt: Attempt, request: EffectRequest, signal?: AbortSignal): Promise<EffectEnding | "aborted"> {
  const { step, stop } = attempt.invocation;
  const config = checkedConfig(step.action, step.traits, attempt.runtime.codec.decode(request.config));
  const abort = (): void => stop.request("cancel");
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  let nothing = false;
  const result = await attempt.run(undefined, async (lent) => {
    const context = Object.assign(lent, { timeout: request.timeout });
    if (request.method === "execute") return attempt.call("execute", config, context);
    const recovered = await attempt
      .call("recover", config, context)
      .catch((error: unknown) => ({ error: thrownBy(request, error) }));
    nothing = recovered === undefined;
    return recovered ?? {};
  });
  signal?.removeEventListener("abort", abort);
  attempt.close();
  return nothing ? undefined : result;
}

function unknownAction({ catalog }: Parts, name: string): CatalystError {
  const guidance = didYouMean(name, Object.keys(catalog.registry), "Install it on every worker.");
  return new CatalystError(`This worker has no action "${name}".`, "UnknownAction", guidance);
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
