// What compiled CEL rules need of the language itself. A CEL error is an exception, and an empty optional is undefined.

import { bytes } from "./cel-bytes.js";
import { trim } from "./cel-text.js";

export * from "./cel-access.js";
export * from "./cel-compare.js";
export * from "./cel-logic.js";
export * from "./cel-numbers.js";

/** A compiled entry of x-kubernetes-validations. */
export interface Rule<T> {
  readonly test: (self: T) => boolean;
  readonly message: string;
  readonly messageExpression?: (self: T) => string;
  readonly fieldPath?: readonly string[];
}

/** A rule that a value breaks. The path starts at the value. */
export interface Violation {
  message: string;
  path: string[];
}

/** Runs rules as the API server does: not on a null, and with an error counting as a failure. */
export function violations<T>(self: T | null | undefined, rules: readonly Rule<T>[]): Violation[] {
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
    return text !== "" && !text.includes("\n") && bytes(text).length <= 5120 ? text : rule.message;
  } catch {
    return rule.message;
  }
}
