import { violations, type Rule } from "./cel.js";
import { keyword, type Check } from "./issues.js";
import { isPresent } from "./json.js";

/** Runs compiled CEL rules on a value that has been parsed as a T. */
export function rules<T>(...compiled: Rule<T>[]): Check {
  return keyword("x-kubernetes-validations", isPresent, (self, report) => {
    for (const { message, path } of violations(self as T, compiled)) report(message, ...path);
  });
}
