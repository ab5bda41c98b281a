import {
  type ActionContext,
  type ActionMetadata,
  type ActionRegistry,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { parseDuration } from "@catalyst/definition/kit";
import type { Stub } from "./case.js";
import type { VirtualClock } from "./clock.js";
import { differences } from "./difference.js";
import { isStep, readable } from "./steps.js";

type Execute = (name: string, config: unknown, context: ActionContext) => Promise<PlaybookActionResult>;

/** The same effects, with their schemas and checks, but doing `execute`, and needing nothing of the machine. */
export function standIns(actions: ActionRegistry, execute: Execute): ActionRegistry {
  const standIn = (name: string, real: ActionMetadata): ActionMetadata => ({
    ...real,
    dependencies: { env: real.dependencies?.env?.map((variable) => ({ ...variable, required: false })) },
    load: async () => {
      const Real = real.hasCheck ? await real.load() : undefined;
      return class {
        static check = Real?.check?.bind(Real);
        execute = (config: unknown, context: ActionContext): Promise<PlaybookActionResult> =>
          execute(name, config, context);
      };
    },
  });
  return Object.fromEntries(
    Object.entries(actions).map(([name, real]) => [name, real.flow ? real : standIn(name, real)]),
  );
}

/** The stubs of one test, and what became of them. */
export class Stubs {
  readonly used = new Map<Stub, number>();
  /** The steps whose stub said to wait, and that have another stub to go on with. */
  readonly ready = new Set<string>();
  readonly missing: string[] = [];
  /** Aborts at an effect that has no stub, so that no `catch` can hide it. */
  readonly stop = new AbortController();

  constructor(
    private readonly stubs: Stub[],
    private readonly allowed: string[],
    private readonly actions: ActionRegistry,
    private readonly clock: VirtualClock,
  ) {}

  readonly execute: Execute = async (name, config, context) => {
    const { step, signal } = context;
    const named = (stub: Stub): boolean =>
      (stub.action ?? name) === name && (stub.step === undefined || isStep(step, stub.step));
    const unlike = (stub: Stub): string[] =>
      stub.config === undefined ? [] : differences(stub.config, readable(config), "config");
    const find = (): Stub | undefined =>
      this.stubs.find(
        (stub) =>
          named(stub) &&
          unlike(stub).length === 0 &&
          (this.used.get(stub) ?? 0) < (stub.times ?? (stub.wait ? 1 : Infinity)),
      );
    const stub = find();
    this.ready.delete(step);
    if (!stub) {
      const real = this.actions[name] as ActionMetadata;
      if (this.allowed.some((allowed) => allowed === name || isStep(step, allowed))) {
        return this.clock.during(
          real.load().then((Action) => (new Action() as PlaybookAction).execute(config, context)),
        );
      }
      const near = this.stubs.filter(named);
      const why =
        near.length === 0
          ? `Add "- step: ${step}" under stubs, or ${name} under allow.`
          : near.flatMap(unlike).join("\n") || "Its stubs are used up.";
      this.missing.push(context.secrets.mask(`The step "${step}" (${name}) has no stub. ${why}`));
      this.stop.abort();
      throw new CatalystError("This step has no stub.", "StubMissing");
    }

    this.used.set(stub, (this.used.get(stub) ?? 0) + 1);
    if (stub.takes) await this.clock.sleep(parseDuration(stub.takes) ?? 0, signal);
    for (const [path, content] of Object.entries(stub.files ?? {}))
      await this.clock.during(context.writeFile(path, content));
    for (const [variable, value] of Object.entries(stub.set ?? {})) context.variables.set(variable, value);
    if (stub.wait) {
      if (find()) this.ready.add(step);
      return { wait: { kind: "stub", message: stub.wait, poll: true } };
    }
    if (stub.error === undefined) return { value: stub.value };
    const {
      code,
      message = `A stub failed with ${code}.`,
      guidance = "",
      metadata,
    } = typeof stub.error === "string" ? { code: stub.error } : stub.error;
    return { value: stub.value, error: Object.assign(new CatalystError(message, code, guidance), { metadata }) };
  };
}
