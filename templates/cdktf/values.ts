// The values in a manifest, and the places where they stand.

import { Token } from "cdktf";

export type Fields = { [key: string]: unknown };

export type Path = readonly (string | number)[];

/** Something to say about one place in a manifest. */
export interface Problem {
  readonly path: Path;
  readonly message: string;
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** How a number token reads once it is part of a string. */
export const numberToken = /-\d\.\d+e\+\d{3}/g;

/** Whether a value is a token of any type, or a string with one inside. */
export function isReference(value: unknown): boolean {
  const numbers: readonly string[] = (typeof value === "string" && value.match(numberToken)) || [];
  return Token.isUnresolved(value) || numbers.some((number) => Token.isUnresolved(Number(number)));
}

/** Gives text such as `spec.rules[0].name: is too long`. */
export function showProblem({ path, message }: Problem): string {
  const steps = path.map((step) => (typeof step === "string" && /^[\w-]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`));
  return path.length > 0 ? `${steps.join("").replace(/^\./, "")}: ${message}` : message;
}
