import { basename } from "node:path";
import { type Address, type Diagnostic, type Severity, textOf } from "@catalyst/definition";
import { didYouMean, isRecord, nearest } from "@catalyst/definition/kit";
import { isCondition, LONGEST_CONDITION } from "../condition.js";
import { type Gate, type GuidedPlaybook, type GuidedStep, type Item, STEP_KEYS } from "../playbook.js";
import type { Document } from "./parse.js";

const STEP_FORMS =
  'In YAML, list them under "steps". In Markdown, begin each with a heading such as "## Step 1: Read the code".';

/** Brings a document into the shape of a playbook, and notes its mistakes. */
export class Shaper {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    private readonly document: Document,
    private readonly file: string,
  ) {}

  playbook(): GuidedPlaybook {
    const top = withPlainKeys(this.document.value);
    const listed: unknown[] = Array.isArray(top.steps) ? top.steps : [];
    if (listed.length === 0) this.#report(["steps"], "NoSteps", "The playbook has no steps.", STEP_FORMS);
    const version = optionalText(top.version);
    if (version !== undefined && !/^v?[123](\.\d+)*$/i.test(version))
      this.#report(
        ["version"],
        "UnknownVersion",
        `Version ${version} is not known.`,
        "Versions 1 to 3 are.",
        "warning",
      );

    const steps = listed.map((step, index) => this.#step(step, index));
    if (!listed.some((step) => withPlainKeys(step).depends_on != null))
      for (const [index, step] of steps.entries())
        step.depends_on = steps.slice(Math.max(0, index - 1), index).map(({ id }) => id);
    this.#checkOrder(steps);
    const constraints = Array.isArray(top.constraints)
      ? Object.assign({}, ...top.constraints.map((rule) => (isRecord(rule) ? rule : { [textOf(rule)]: true })))
      : this.#map(top.constraints, "constraints");
    const { max_uncertainty_ratio: ratio = 0 } = constraints;
    if (!(Number(ratio) >= 0 && Number(ratio) <= 1))
      this.#report(
        ["constraints", "max_uncertainty_ratio"],
        "InvalidValue",
        "This is not a share.",
        "Give a number from 0 to 1.",
      );
    return {
      ...top,
      name: optionalText(top.name) ?? basename(this.file).replace(/\.\w+$/, ""),
      version,
      description: optionalText(top.description),
      goal: optionalText(top.goal),
      variables: this.#map(top.variables, "variables"),
      constraints,
      steps,
    };
  }

  #step(given: unknown, index: number): GuidedStep {
    const at = ["steps", index];
    const step = withPlainKeys(given);
    if (!isRecord(given)) this.#report(at, "InvalidStep", "A step must be a map.", 'Give it an "id" and a "goal".');
    for (const key of Object.keys(step).filter((name) => !STEP_KEYS.includes(name))) {
      const meant = nearest(key, STEP_KEYS);
      if (meant)
        this.#report(
          [...at, key],
          "UnknownKey",
          `The key "${key}" has no effect.`,
          `Did you mean "${meant}"?`,
          "warning",
        );
    }
    if (["task", "bash", "claude-prompt", "action"].some((key) => key in step) && step.goal === undefined)
      this.#report(at, "NotGuided", "This is a step of an ordinary playbook.", 'Start it with "catalyst run".');
    const id = optionalText(step.id) ?? `step_${index}`;
    // It names the step's evidence file, and is typed after a flag.
    if (/^[.-]|[\\/:*?"<>|\p{Cc}]/u.test(id) || Buffer.byteLength(id) > 200)
      this.#report([...at, "id"], "InvalidStepId", `"${id}" cannot be a step's id.`, "Use letters, digits, _ and -.");

    const condition = optionalText(step.condition);
    if (condition !== undefined && condition.length > LONGEST_CONDITION) {
      const message = `The condition is longer than ${LONGEST_CONDITION} characters.`;
      this.#report([...at, "condition"], "ConditionTooLong", message, "Shorten it, or move a list into a variable.");
    } else if (condition !== undefined && !isCondition(condition)) {
      const guidance = "A condition has and, or, not, ==, !=, in, not in, literals and lists.";
      this.#report(
        [...at, "condition"],
        "UnknownCondition",
        "The agent will have to settle this condition.",
        guidance,
        "warning",
      );
    }
    return {
      ...step,
      id,
      goal: optionalText(step.goal) ?? "",
      inputs: items(step.inputs),
      actions: items(step.actions),
      outputs: items(step.outputs),
      exit_criteria: items(step.exit_criteria),
      depends_on: [
        ...new Set(
          listOf(step.depends_on)
            .flatMap((name) => textOf(name).split(","))
            .map((name) => name.trim()),
        ),
      ].filter(Boolean),
      condition,
      routing: listOf(step.routing).map(textOf).join("; ") || undefined,
      validation: listOf(step.validation).flatMap(gates),
    };
  }

  #checkOrder(steps: GuidedStep[]): void {
    const ids = steps.map(({ id }) => id);
    const folded = ids.map((id) => id.toLowerCase());
    for (const [index, step] of steps.entries()) {
      if (folded.indexOf(step.id.toLowerCase()) < index)
        this.#report(
          ["steps", index, "id"],
          "DuplicateStep",
          `Two steps have the id "${step.id}".`,
          "Give each its own.",
        );
      step.depends_on = step.depends_on.map((name, place) => {
        const id = [name, name.replace(/^(?:step[ _]*)?(\d[\d.]*)$/i, "step_$1")].find((one) => ids.includes(one));
        const guidance = id ? "" : didYouMean(name, ids, `The steps are ${ids.join(", ")}.`);
        if (!id)
          this.#report(["steps", index, "depends_on", place], "UnknownStep", `There is no step "${name}".`, guidance);
        return id ?? name;
      });
    }
    if (this.diagnostics.some(({ code }) => code === "DuplicateStep")) return;
    const stuck = new Set(ids);
    for (let size = -1; size !== stuck.size; ) {
      size = stuck.size;
      for (const { id, depends_on } of steps) if (!depends_on.some((name) => stuck.has(name))) stuck.delete(id);
    }
    const [first] = stuck;
    if (first === undefined) return;
    const message = `These steps can never start, since they wait in a circle: ${[...stuck].join(", ")}.`;
    this.#report(
      ["steps", ids.indexOf(first), "depends_on"],
      "DependencyCycle",
      message,
      "Remove one of the dependencies.",
    );
  }

  #map(value: unknown, key: string): Record<string, unknown> {
    if (value != null && !isRecord(value))
      this.#report([key], "InvalidValue", `"${key}" must be a map.`, 'Write lines such as "name: value".');
    return isRecord(value) ? value : {};
  }

  #report(at: Address, code: string, message: string, guidance: string, severity: Severity = "error"): void {
    this.diagnostics.push({ file: this.file, ...this.document.locate(at), severity, code, message, guidance });
  }
}

/** `Depends-On` is `depends_on`. Keys that are not ours stay as they are written. */
function withPlainKeys(value: unknown): Record<string, unknown> {
  const ours = [...STEP_KEYS, "name", "version", "description", "variables", "constraints", "steps"];
  return Object.fromEntries(
    Object.entries(isRecord(value) ? value : {}).map(([key, inner]) => {
      const plain = key.toLowerCase().replace(/[ -]/g, "_");
      return [ours.includes(plain) ? plain : key, inner];
    }),
  );
}

function optionalText(value: unknown): string | undefined {
  return value == null ? undefined : textOf(value).trim() || undefined;
}

function listOf(value: unknown): unknown[] {
  return [value].flat().filter((item) => item != null && item !== "");
}

function items(value: unknown): Item[] {
  return listOf(value).flatMap((item): Item[] => {
    if (Array.isArray(item)) return items(item);
    if (!isRecord(item)) return [textOf(item).trim()];
    // YAML takes a line with a colon in it for a map.
    return Object.entries(item).map(([key, inner]) =>
      typeof inner === "object" ? { [key]: items(inner) } : `${key}: ${textOf(inner)}`,
    );
  });
}

function gates(entry: unknown): Gate[] {
  if (!isRecord(entry)) {
    const [, kind, subject] = /^([a-z]+(?:_[a-z]+)+|manual|condition)\s*:\s*(.*)$/is.exec(textOf(entry).trim()) ?? [];
    return gates(kind ? { [kind]: subject?.replace(/^(["'`])(.*)\1$/s, "$2") } : { manual: entry });
  }
  const { template, ...rest } = entry;
  return Object.entries(rest).flatMap(([kind, subjects]) =>
    [subjects].flat().map((subject) => {
      const options = isRecord(subject) && "path" in subject ? subject : { path: subject ?? "", template };
      const gate = { [kind.toLowerCase()]: textOf(options.path) };
      return options.template == null ? gate : { ...gate, template: textOf(options.template) };
    }),
  );
}
