import { type Address, ErrorAction } from "@catalyst/definition";
import { didYouMean, isRecord, parseDuration, stringifyJson } from "@catalyst/definition/kit";
import { isSingleRule, POLICY_FIELDS, policyWord } from "../plan/policy.js";
import { DURATION_HINT } from "../values/evaluator.js";
import type { Checker } from "./checker.js";

const WORDS = Object.values(ErrorAction);

const FIELDS: Record<string, [fits: (value: unknown) => boolean, guidance: string]> = {
  retryCount: [(value) => Number.isInteger(value) && (value as number) >= 0, "Give a whole number, 0 or more."],
  delay: [(value) => parseDuration(value) !== undefined, DURATION_HINT],
  maxDelay: [(value) => parseDuration(value) !== undefined, DURATION_HINT],
  backoff: [(value) => typeof value === "number" && value >= 1, "Give a number, 1 or more."],
  jitter: [(value) => typeof value === "number" && value >= 0 && value <= 1, "Give a number from 0 to 1."],
};

export function checkPolicy(checker: Checker, policy: unknown, at: Address): void {
  if (!isRecord(policy) || isSingleRule(policy)) checkRule(checker, policy, at);
  else for (const [code, rule] of Object.entries(policy)) checkRule(checker, rule, [...at, code]);
}

function checkRule(checker: Checker, rule: unknown, at: Address): void {
  if (!isRecord(rule)) checkWord(checker, rule, at);
  for (const [field, value] of isRecord(rule) ? Object.entries(rule) : []) {
    const [fits, guidance] = (Object.hasOwn(FIELDS, field) && FIELDS[field]) || [];
    if (field === "action") checkWord(checker, value, [...at, field]);
    else if (!fits) {
      const hint = didYouMean(field, POLICY_FIELDS, `It takes ${POLICY_FIELDS.join(", ")}.`);
      checker.report(
        [...at, field],
        { code: "UnknownProperty", message: `An error policy has no property "${field}".`, guidance: hint },
        { key: true },
      );
    } else if (!fits(value)) {
      checker.report([...at, field], {
        code: "InvalidErrorPolicy",
        message: `"${field}" cannot be ${stringifyJson(value)}.`,
        guidance,
      });
    }
  }
}

function checkWord(checker: Checker, word: unknown, at: Address): void {
  if (policyWord(word)) return;
  const retry = /retry/i.test(String(word)) ? " To try again, write {default: {retryCount: 2}}." : "";
  const guidance = didYouMean(String(word), WORDS, `Use one of ${WORDS.join(", ")}.${retry}`);
  checker.report(at, {
    code: "UnknownErrorPolicy",
    message: `${stringifyJson(word)} is not an error policy.`,
    guidance,
  });
}
