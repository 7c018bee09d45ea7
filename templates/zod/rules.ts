import { violations, type Rule } from "./cel.js";
import { allOf } from "./combinators.js";
import { keyword, unstated, type Check, type Report } from "./issues.js";
import { isPresent } from "./json.js";

/** Runs compiled CEL rules on a value that has been parsed as a T. */
export function rules<T>(...compiled: Rule<T>[]): Check {
  const checks = compiled.map((rule) => {
    const test = (self: unknown, report: Report): void => {
      for (const { message, path } of violations(self as T, [rule])) report(message, ...path);
    };
    return keyword("x-kubernetes-validations", isPresent, test, unstated(rule.message));
  });
  return allOf(...checks);
}
