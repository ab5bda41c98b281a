import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { EffectCall, ProcessOptions, ProcessResult, ProgramNeeds } from "@catalyst/definition";
import type { Launch } from "./backends/backend.js";
import { backendOn } from "./backends/choose.js";
import { Denials } from "./denials.js";
import { environmentOf } from "./environment.js";
import { Layout } from "./files/layout.js";
import { type Inventory, inventoryOf, setAsideLeftovers } from "./files/leftovers.js";
import type { Given } from "./files/place.js";
import { installFolderOf, locateProgram } from "./files/programs.js";
import { Scratch } from "./files/scratch.js";
import { parseHost } from "./network/hosts.js";
import type { Policy } from "./rules.js";

export type Machine = Pick<Given, "host" | "ownFiles">;

/** The sandbox of one attempt at an effect. It makes nothing until the action starts a program or asks about a path. */
export class StepSandbox {
  readonly #scratch: Scratch;
  readonly #denials: Denials;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  readonly #launches: Launch[] = [];
  #layout: Layout | undefined;
  #inventory: Inventory | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly policy: Policy,
    private readonly call: EffectCall,
  ) {
    this.#scratch = new Scratch(machine.host.files.folderOf("temp"));
    this.#denials = new Denials(call.context, policy.sealed > 0);
  }

  /** The files of a program that needs nothing of its own. */
  layout(): Layout {
    this.#layout ??= this.#layoutFor(this.call.context.cwd, {});
    return this.#layout;
  }

  refusal(path: string, access: "read" | "write"): string | undefined {
    const refusal = this.layout().refusal(path, access);
    return refusal && this.#denials.report(refusal);
  }

  async spawn(command: string, args: readonly string[], options: ProcessOptions = {}): Promise<ProcessResult> {
    const { context } = this.call;
    const running = (async (): Promise<ProcessResult> => {
      const { launch, layout } = await this.#prepare(context.cwd, options, [command, ...args]);
      const [program = "", ...words] = launch.words;
      const signal = AbortSignal.any([this.#closing.signal, options.signal ?? context.signal]);
      const { env, stopsLeftovers } = launch;
      const given = { ...options, env, cleanEnv: true, signal, stopsLeftovers };
      const result = await context.spawn(program, [...words, command, ...args], given);
      this.#denials.explain(result, layout);
      return result;
    })();
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  async launcher(folder: string, needs?: ProgramNeeds): Promise<string[]> {
    const { words, env } = (await this.#prepare(folder, { cwd: folder, needs })).launch;
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    return ["/usr/bin/env", "-i", ...variables, ...words];
  }

  /** Nothing outlives the attempt: a program that did could change the files while a gate looks at them. */
  async close(): Promise<void> {
    const { context } = this.call;
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    for (const launch of this.#launches) launch.close();
    if (this.#inventory) setAsideLeftovers(this.#inventory, (message) => context.logger.warning(message));
    if (!this.call.traits?.agent) this.#denials.reportDiscarded(this.#scratch.writtenToHome());
    this.#scratch.remove();
    // The step's result follows it into the journal, and is synced with it.
    if (this.#inventory) this.call.recordNote(null).catch(() => {});
  }

  async #prepare(
    folder: string,
    options: ProcessOptions,
    [command, ...args]: string[] = [],
  ): Promise<{ launch: Launch; layout: Layout }> {
    const { host } = this.machine;
    const { context } = this.call;
    const { declarations } = this.policy;
    const { needs = {} } = options;
    const cwd = resolve(context.cwd, options.cwd ?? ".");
    const backend = await backendOn(host);
    const env = environmentOf(host, this.call, options, declarations);
    const program = command === undefined ? [] : locateProgram(host, command, env, cwd);
    // An agent's command may well be an interpreter and a script.
    const scripts = options.onStdio ? args.filter((word) => isAbsolute(word) && isFile(word)) : [];
    const installed = [program, scripts].flat().flatMap((path) => installFolderOf(path, [folder, host.root]));
    const layout = this.#layoutFor(folder, { ...needs, read: [...(needs.read ?? []), ...installed] });

    this.#scratch.make();
    const inventory = inventoryOf(layout, this.#scratch.folder, this.#inventory);
    if (inventory !== this.#inventory) {
      this.#inventory = inventory;
      await this.call.recordNote(inventory);
    }
    const keys = (needs.keys ?? []).flatMap((key) => {
      const value = options.env?.[key.variable] ?? context.env[key.variable];
      return value ? { ...key, value } : [];
    });
    const allowed = [...declarations.flatMap(({ network }) => network), ...(needs.network ?? [])];
    const launch = await backend.prepare({
      layout,
      cwd,
      env: { ...env, TMPDIR: this.#scratch.temporary },
      scratch: this.#scratch,
      hasChannel: options.onDescriptor !== undefined && !options.descriptorOnStdin,
      network: {
        hosts: allowed.map(parseHost),
        keys,
        env: context.env,
        onDenied: (address) => this.#denials.reportHost(address),
      },
    });
    this.#launches.push(launch);
    return { launch, layout };
  }

  #layoutFor(folder: string, needs: ProgramNeeds): Layout {
    const { context } = this.call;
    return new Layout({ ...this.machine, policy: this.policy, context, needs }, folder, this.#scratch.temporary);
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
