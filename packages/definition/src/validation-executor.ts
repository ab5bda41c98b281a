import { CatalystError, messageOf } from "./error.js";
import { comparable, isNumeric } from "./integer.js";
import type { CustomValidationRule, InputValidationRule, ValidationResult } from "./validation.js";

export interface ValidationExecutorOptions {
  /** Evaluates a `Custom` rule's expression. Without it, such a rule fails with `CustomValidationError`. */
  evaluate?(script: string, value: unknown): unknown;
  /** Runs a regular expression, for example under a time limit. */
  limited?(work: () => boolean): boolean;
}

type Fault = [code: string, message: string] | undefined;

/** Holds a value to a list of rules, and reports the first that it breaks. */
export class ValidationExecutor {
  readonly #options: ValidationExecutorOptions;

  constructor(options: ValidationExecutorOptions = {}) {
    this.#options = options;
  }

  validate(value: unknown, rules: InputValidationRule[]): ValidationResult {
    for (const rule of rules) {
      const fault = this.#faultOf(value, rule);
      if (!fault) continue;
      return { valid: false, error: { code: rule.code || fault[0], message: rule.message || fault[1], rule, value } };
    }
    return { valid: true };
  }

  #faultOf(value: unknown, rule: InputValidationRule): Fault {
    switch (rule.type) {
      case "Regex": {
        if (typeof value !== "string") return wrongType("string");
        const test = (): boolean => new RegExp(rule.pattern).test(value);
        const matches = this.#options.limited ? this.#options.limited(test) : test();
        return matches ? undefined : ["RegexMismatch", `Value does not match pattern: ${rule.pattern}`];
      }
      case "StringLength":
        if (typeof value !== "string") return wrongType("string");
        return outside(value.length, rule.minLength, rule.maxLength, ["TooShort", "TooLong"], " characters");
      case "NumberRange":
        if (!isNumeric(value) || Number.isNaN(value)) return wrongType("number");
        return outside(value, rule.min, rule.max, ["TooSmall", "TooLarge"], "");
      case "Custom":
        return this.#customFault(value, rule);
      default:
        throw new CatalystError(
          `Unknown validation rule type: ${(rule as { type: unknown }).type}`,
          "UnknownValidationRule",
          "Use Regex, StringLength, NumberRange or Custom.",
        );
    }
  }

  #customFault(value: unknown, { script }: CustomValidationRule): Fault {
    const broken = (why: string): Fault => ["CustomValidationError", `Custom validation script error: ${why}`];
    if (!this.#options.evaluate) return broken("no expression evaluator was given to ValidationExecutor");
    try {
      const verdict = this.#options.evaluate(script, value);
      if (typeof verdict !== "boolean") return broken("it must return a boolean");
      return verdict ? undefined : ["CustomValidationFailed", "Custom validation failed"];
    } catch (error) {
      return broken(messageOf(error));
    }
  }
}

function wrongType(type: string): Fault {
  return ["InvalidType", `Value must be a ${type}`];
}

function outside(
  size: number | bigint,
  min: number | undefined,
  max: number | undefined,
  [under, over]: [string, string],
  unit: string,
): Fault {
  if (min !== undefined && comparable(size) < comparable(min)) return [under, `Value must be at least ${min}${unit}`];
  if (max !== undefined && comparable(size) > comparable(max)) return [over, `Value must be at most ${max}${unit}`];
  return undefined;
}
