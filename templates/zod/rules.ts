// Runs compiled CEL rules. A CEL error is an exception.

import { allOf } from "./combinators.js";
import { keyword, unstated, type Check, type Report } from "./issues.js";
import { isPresent, trim, utf8Length } from "./json.js";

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

/** A compiled entry of x-kubernetes-validations. */
export interface Rule<T> {
  readonly test: (self: T) => boolean;
  readonly message: string;
  readonly messageExpression?: (self: T) => string;
  readonly fieldPath?: readonly string[];
}

/** A rule that a value breaks. The path starts at the value. */
interface Violation {
  message: string;
  path: string[];
}

/** Runs rules as the API server does: not on a null, and with an error counting as a failure. */
function violations<T>(self: T | null | undefined, rules: readonly Rule<T>[]): Violation[] {
  const found: Violation[] = [];
  if (self === null || self === undefined) return found;
  for (const rule of rules) {
    try {
      if (!rule.test(self)) found.push({ message: explain(rule, self), path: [...(rule.fieldPath ?? [])] });
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      found.push({ message: `${reason} evaluating rule: ${rule.message.replace(/^failed rule: /, "")}`, path: [] });
    }
  }
  return found;
}

/** The server uses a computed message only when it is one line of at most 5 KiB. */
function explain<T>(rule: Rule<T>, self: T): string {
  try {
    const text = trim(rule.messageExpression?.(self) ?? "");
    return text !== "" && !text.includes("\n") && utf8Length(text) <= 5120 ? text : rule.message;
  } catch {
    return rule.message;
  }
}
