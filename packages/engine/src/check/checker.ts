import type {
  Address,
  Diagnostic,
  LoadedPlaybook,
  Pinpoint,
  PropertyKind,
  Segment,
  Severity,
} from "@catalyst/definition";
import type { Parts } from "../parts/parts.js";
import { valueAt } from "../plan/kinds.js";
import type { Plan, PlanStep } from "../plan/plan.js";

export interface CheckOptions {
  /** Whether to follow child playbooks. */
  children: boolean;
  /** How grave it is that this machine lacks what a step that is certain to run needs. Not looked at by default. */
  machine?: Severity;
  /** Whether to follow the shapes of values. That gives only hints, so a run does not spend time on it. */
  shapes?: boolean;
  /** Variables that the run already has. */
  known?: string[];
  cwd?: string;
  /** Files of variables beside the playbook's own. */
  envFiles?: string[];
}

export interface Problem {
  code: string;
  message: string;
  guidance?: string;
  severity?: Severity;
  hint?: boolean;
}

/** What the checks of a playbook and of its children gather together. */
export interface Findings {
  diagnostics: Diagnostic[];
  /** The environment variables that any of them calls secret. */
  secrets: Set<string>;
  /** The effects so far that could write a playbook's file. */
  writers: PlanStep[];
  /** The files that have been checked, and whether they were then certain to run. */
  files: Map<string, boolean>;
  missing: Map<string, Promise<string[]>>;
  /** The needs of agents that have been reported, and whether as errors. */
  needs: Map<string, boolean>;
  /** The playbook that each step calls, by `callKey`. */
  callees: Map<string, LoadedPlaybook>;
}

/** Authored text that has placeholders. */
export interface Template {
  segments: Segment[];
  kind?: PropertyKind;
  at: Address;
}

export function callKey({ file, playbook }: Plan, { site }: PlanStep): string {
  return JSON.stringify([file ?? playbook.name, site]);
}

/** The check of one playbook. */
export class Checker {
  /** Every variable that anything in the playbook sets. */
  readonly everywhere = new Set<string>();
  /** Values that are known before the run: defaults of inputs, and plain `var`s. */
  readonly constants = new Map<string, unknown>();
  /** Those that have been checked so far, if `options.shapes` wants them. */
  readonly templates: Template[] = [];

  constructor(
    readonly parts: Parts,
    readonly plan: Plan,
    readonly loaded: LoadedPlaybook,
    readonly options: CheckOptions,
    readonly findings: Findings,
    /** The files whose steps lead here, as far back as each call is certain. */
    readonly callers: string[],
  ) {}

  report(address: Address, { severity = "error", hint, code, message, guidance }: Problem, pinpoint?: Pinpoint): void {
    const span = this.loaded.locate?.(address, pinpoint);
    const place = span || address.length === 0 ? "" : `At ${address.join(".")}: `;
    this.findings.diagnostics.push({
      file: this.loaded.file,
      ...span,
      severity,
      ...(hint ? { hint } : {}),
      code,
      message: place + message,
      guidance,
    });
  }

  /** Whether the loader could read all of the playbook, so that what is missing from it is truly missing. */
  get readWhole(): boolean {
    return !this.loaded.diagnostics?.some(({ severity }) => severity === "error");
  }

  /** The address of a place in a step's config, as the playbook has it. */
  configAddress(step: PlanStep, at: Address): Address {
    const [key = ""] = at;
    const byDefault = valueAt(this.plan.playbook.defaults, [step.source.action, key]);
    if (
      byDefault !== undefined &&
      byDefault === valueAt(step.config, [key]) &&
      valueAt(step.source.config, [key]) === undefined
    ) {
      return ["defaults", step.source.action, ...at];
    }
    return step.ownTimeout && at[0] === "timeout" && step.source.timeout !== undefined
      ? [...step.address, "timeout"]
      : [...step.address, "config", ...at];
  }
}
