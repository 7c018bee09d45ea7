import { violations, type Rule } from "./cel.js";
import { allOf } from "./combinators.js";
import { keyword, type Check } from "./issues.js";
import { isPresent } from "./json.js";

/** Runs compiled CEL rules on a value that has been parsed as a T. */
export function rules<T>(...compiled: Rule<T>[]): Check {
  const checks = compiled.map((rule) =>
    keyword("x-kubernetes-validations", isPresent, (self, report) => {
      for (const { message, path } of violations(self as T, [rule])) report(message, ...path);
    }),
  );
  return allOf(...checks);
}
