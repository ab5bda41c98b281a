import { type Budget, CatalystError, type Spending, type WaitRequest } from "@catalyst/definition";
import { numberFrom } from "../values/coerce.js";
import type { Variables } from "../values/scope.js";
import type { Frame } from "./frame.js";

export const CURRENCIES = ["usd", "tokens"] as const;

/** The budgets of a frame, with one more that covers all under its record. */
export function withBudget(
  { run, record, budgets = [] }: Frame,
  budget: Budget,
  variables: Variables,
): Frame["budgets"] {
  const limit: Spending = {};
  for (const currency of CURRENCIES) {
    const value = run.parts.evaluator.value(budget[currency], { variables });
    if (value === undefined || value === null) continue;
    const amount = numberFrom(String(value));
    if (amount === undefined || amount < 0) {
      throw new CatalystError(
        `The budget's "${currency}" is not an amount.`,
        "InvalidBudget",
        "Give a number, 0 or more.",
      );
    }
    limit[currency] = Number(amount);
  }
  return [...budgets, { record, limit }];
}

/** What is left of the tightest budget, in each currency. */
export function remainingBudget(frame: Frame): Spending {
  const left: Spending = {};
  for (const { currency, limit, spent } of balances(frame)) {
    left[currency] = Math.min(left[currency] ?? Number.POSITIVE_INFINITY, Math.max(0, limit - spent));
  }
  return left;
}

/** The wait for a step that may not start, since a budget around it is used up. */
export function budgetWait(frame: Frame): WaitRequest | undefined {
  const used = balances(frame).filter(({ limit, spent }) => spent >= limit);
  const [first] = used;
  if (!first) return undefined;
  const amount = (value: number): string => (first.currency === "usd" ? `$${+value.toFixed(4)}` : `${value} tokens`);
  return {
    kind: "budget",
    message: `The budget of ${first.path ? `"${first.path}"` : "the playbook"} is used up: ${amount(first.spent)} of ${amount(first.limit)}.`,
    poll: true,
    details: { budgets: [...new Set(used.map(({ path }) => path))] },
  };
}

function balances({ budgets = [] }: Frame): { path: string; currency: keyof Spending; limit: number; spent: number }[] {
  return budgets.flatMap(({ record, limit: authored }) =>
    CURRENCIES.flatMap((currency) => {
      const limit = record.budget?.[currency] ?? authored[currency];
      return limit === undefined ? [] : { path: record.path, currency, limit, spent: record.spent?.[currency] ?? 0 };
    }),
  );
}
