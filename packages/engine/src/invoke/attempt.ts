import {
  type ActionContext,
  CatalystError,
  type EffectCall,
  type EffectEnding,
  type Interceptor,
  isStateError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { timedOut } from "../outcomes/outcome.js";
import { Abort } from "./abort.js";
import type { Maker } from "./action.js";
import { withBigIntegersAsText } from "./big-integers.js";
import { intercept } from "./chain.js";
import { AttemptContext } from "./context.js";
import type { Invocation, Runtime } from "./invocation.js";

/** How long an action that was aborted may take to notice. Its processes are always waited for. */
const TIME_TO_NOTICE = 1000;

/** How long before Catalyst a step may be signalled, and still count as stopped with it. */
export const SIGNAL_LEAD = 1000;

/** The call that interceptors get. The engine's own read the attempt behind it. */
export type AttemptCall = EffectCall & { attempt: Attempt };

function effectHookOf({ name, effect, effectWithin }: Interceptor, { inherited }: Invocation): Interceptor["effect"] {
  return (inherited?.[name] !== undefined && effectWithin) || effect;
}

/** One attempt at an effect: it lends the action a context, and stops it at a timeout or a request. */
export class Attempt {
  readonly lent: AttemptContext;
  readonly #controller = new Abort();
  #onClose: (() => void) | undefined;

  constructor(
    readonly runtime: Runtime,
    readonly invocation: Invocation,
    readonly maker: Maker,
  ) {
    this.lent = new AttemptContext(runtime, invocation, this.#controller);
  }

  get isIntercepted(): boolean {
    return this.runtime.parts.interceptors.some((one) => effectHookOf(one, this.invocation));
  }

  /** Gives `aborted` if our own signal ended it. A timeout, and anything thrown, become the result's error. */
  async run(
    timeout: number | undefined,
    work: (context: ActionContext) => Promise<EffectEnding>,
  ): Promise<PlaybookActionResult | "aborted"> {
    const { runtime, lent } = this;
    const { stop } = this.invocation;
    const { host } = runtime.parts;
    const controller = this.#controller;
    const cleanUps: (() => void)[] = [];
    let expired = false;

    let result = await new Promise<PlaybookActionResult | undefined>((resolve) => {
      let began = false;
      const abort = (reason = new CatalystError("The step was stopped.", "Aborted")): void => {
        if (controller.aborted) return;
        controller.abort(reason);
        // An interceptor that stands in settles by itself, once the attempt has stopped.
        if (began && this.maker.action) cleanUps.push(host.setTimer(TIME_TO_NOTICE, () => resolve(undefined)));
      };
      const inFlight = {
        abort: () => abort(),
        settled: new Promise<void>((closed) => {
          this.#onClose = closed;
        }),
      };
      void inFlight.settled.then(runtime.effects.add(inFlight));
      cleanUps.push(stop.listen(() => stop.aborts && abort()));
      if (stop.aborts) return resolve(void abort());
      if (timeout !== undefined) {
        cleanUps.push(
          host.setTimer(timeout, () => {
            expired = !controller.aborted;
            abort(timedOut(timeout));
          }),
        );
      }
      began = true;
      (async () => work(lent.lend({ timeout, takesBigIntegers: this.maker.action?.takesBigIntegers })))().then(
        (returned) => resolve(isRecord(returned) ? returned : { value: returned }),
        (error: unknown) => resolve({ error: (error ?? new Error("The action failed.")) as CatalystError }),
      );
    });
    if (result?.error && lent.signalled && !controller.aborted) await this.#awaitOwnSignal();
    for (const cleanUp of cleanUps) cleanUp();
    if (controller.aborted) await lent.stopProcesses();

    const fault = lent.closeOutput() ?? (isStateError(result?.error) ? result.error : undefined);
    if (fault) {
      runtime.hooks.halt(fault);
      return "aborted";
    }
    if (expired) result = { value: result?.value, error: controller.signal.reason as CatalystError };
    // An effect that succeeded in spite of the signal did take place.
    return !result || (controller.aborted && !expired && result.error) ? "aborted" : result;
  }

  /** Calls one of the action's methods, through the interceptors. */
  call(method: EffectCall["method"], config: unknown, context: ActionContext): Promise<EffectEnding> {
    const { runtime, invocation, lent } = this;
    if (!this.isIntercepted) return this.#make({ method, config, context });
    const call = {
      ...invocation.step,
      runId: runtime.runId,
      path: invocation.path,
      method,
      config,
      context,
      authoredEnv: invocation.authoredEnv,
      attempt: this,
    };
    return intercept<EffectCall, EffectEnding>(
      runtime,
      (interceptor) => effectHookOf(interceptor, invocation),
      lent.notes,
      call,
      (last) => this.#make(last),
    );
  }

  /** Call this once its result is on record: a run that is stopping waits for that. */
  close(): void {
    this.lent.end();
    this.#onClose?.();
  }

  /** In a shutdown a step may get its signal before Catalyst does. It was then interrupted, and has not failed. */
  #awaitOwnSignal(): Promise<void> {
    return new Promise((resolve) => {
      const cancelTimer = this.runtime.parts.host.setTimer(SIGNAL_LEAD, resolve);
      this.#controller.signal.addEventListener("abort", () => resolve(cancelTimer()));
    });
  }

  #make({ method, config, context }: Pick<EffectCall, "method" | "config" | "context">): Promise<EffectEnding> {
    const make = (action: PlaybookAction): Promise<EffectEnding> => {
      const given = action.takesBigIntegers ? config : withBigIntegersAsText(config);
      return Promise.resolve(method === "execute" ? action.execute(given, context) : action.recover?.(given, context));
    };
    const { action } = this.maker;
    const { files } = this.runtime.parts.host;
    const { artifacts, step } = this.invocation;
    if (action && artifacts !== undefined && !step.traits?.quiet && !files.exists(artifacts)) {
      return files.write(files.resolve(artifacts, ".gitignore"), "*\n").then(() => make(action));
    }
    if (action) return make(action);
    return this.runtime.parts.catalog
      .load(this.invocation.step.action)
      .then((loaded) => make(loaded as PlaybookAction));
  }
}
