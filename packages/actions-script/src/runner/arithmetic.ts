import { comparable, isNumeric } from "@catalyst/definition/kit";

const double = (value: unknown): number => (typeof value === "bigint" ? Number(value) : (value as number));
const joins = (value: unknown): boolean => typeof value === "string" || (typeof value === "object" && value !== null);

/** Gives the very argument that wins, so that the greatest of some ids is one of them. */
function extreme(name: "min" | "max"): (...values: unknown[]) => number | bigint {
  return (...values) => {
    const rounded = Math[name](...values.map(double));
    const [first = rounded, ...ties] = values.filter(isNumeric).filter((value) => Object.is(double(value), rounded));
    return ties.reduce((best, next) => (comparable(next) > comparable(best) === (name === "max") ? next : best), first);
  };
}

/** What a script that `inDoubles` has rewritten calls. */
export const arithmetic = {
  double,
  add: (left: number, right: number): unknown =>
    joins(left) || joins(right) ? left + right : double(left) + double(right),
  min: extreme("min"),
  max: extreme("max"),
};
