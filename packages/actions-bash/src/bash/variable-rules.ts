import type { Rule } from "./place.js";

/** Follows values through a script's own variables, as in `n={{count}}; echo $((n + 1))`. */
export class VariableRules {
  /** Their subscripts are text, not arithmetic. */
  readonly associative = new Set<string>();
  readonly arrays = new Set<string>();
  readonly #rules = new Map<string, Rule>();
  readonly #sources = new Map<string, string[]>();

  /** Notes that whatever `name` holds must keep `rule`. */
  demand(name: string, rule: Rule): void {
    const known = this.#rules.get(name);
    if (known !== undefined && (known === rule || rule === "no-subscript")) return;
    this.#rules.set(name, rule);
    for (const source of this.#sources.get(name) ?? []) this.demand(source, "no-subscript");
  }

  /** Notes that `name` is given something made from the variable `source`. */
  derive(name: string, source: string): void {
    this.#sources.set(name, [...(this.#sources.get(name) ?? []), source]);
    if (this.#rules.has(name)) this.demand(source, "no-subscript");
  }

  ruleOf(name: string): Rule | undefined {
    return this.#rules.get(name);
  }
}
