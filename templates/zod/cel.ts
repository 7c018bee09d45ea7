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
    if (!rule.test(self)) found.push({ message: rule.message, path: [...(rule.fieldPath ?? [])] });
  }
  return found;
}
