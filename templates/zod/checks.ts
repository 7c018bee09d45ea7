// The keywords that test one value. Each passes values of other types, and all but `type` and `nonNull` pass null.

import { keyword, refuse, unstated, type Check, type Report } from "./issues.js";
import { canonical, entries, isArray, isNumber, isObject, isPresent, isString, own, type JsonObject } from "./json.js";

export { refuse };

type JsonType = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

function hasType(value: unknown, name: JsonType): boolean {
  if (name === "null") return value === null;
  if (name === "integer") return Number.isInteger(value);
  if (name === "array") return isArray(value);
  return name === "object" ? isObject(value) : typeof value === name;
}

function isDefined(value: unknown): value is {} | null {
  return value !== undefined;
}

/** Whether the API server reads a number as an integer. */
function isInt64(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(Number(value)) <= 2 ** 63;
}

function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** Makes a check out of a yes-or-no test. The first of `keywords` names it. */
function must<T>(
  keywords: JsonObject,
  applies: (value: unknown) => value is T,
  phrase: string,
  holds: (value: T) => boolean,
  standard?: JsonObject,
): Check {
  const [name = ""] = Object.keys(keywords);
  return keyword(name, applies, (value, report) => holds(value) || report(`must ${phrase}`), () => ({ ...keywords }), standard);
}

function tooSmall(origin: string, minimum: number, inclusive = true): JsonObject {
  return { code: "too_small", origin, minimum, inclusive };
}

function tooBig(origin: string, maximum: number, inclusive = true): JsonObject {
  return { code: "too_big", origin, maximum, inclusive };
}

export function type(...names: JsonType[]): Check {
  const holds = (value: unknown): boolean => names.some((name) => hasType(value, name));
  const standard = { code: "invalid_type", expected: names.join(" | ") };
  return must({ type: names.length === 1 ? names[0] : names }, isDefined, `be of type ${names.join(" or ")}`, holds, standard);
}

export function nonNull(): Check {
  return keyword("type", isDefined, (value, report) => value !== null || report("must not be null"), () => ({ not: { type: "null" } }));
}

export function enumeration(...members: unknown[]): Check {
  const allowed = new Set(members.map(canonical));
  const phrase = `be ${allowed.size > 1 ? "one of " : ""}${[...allowed].join(", ")}`;
  const standard = members.some((member) => typeof member === "object") ? undefined : { code: "invalid_value", values: members };
  return must({ enum: members }, isPresent, phrase, (value) => allowed.has(canonical(value)), standard);
}

export function minimum(bound: number): Check {
  return must({ minimum: bound }, isNumber, `be at least ${bound}`, (n) => n >= bound, tooSmall("number", bound));
}

export function exclusiveMinimum(bound: number): Check {
  return must({ exclusiveMinimum: bound }, isNumber, `be more than ${bound}`, (n) => n > bound, tooSmall("number", bound, false));
}

export function maximum(bound: number): Check {
  return must({ maximum: bound }, isNumber, `be at most ${bound}`, (n) => n <= bound, tooBig("number", bound));
}

export function exclusiveMaximum(bound: number): Check {
  return must({ exclusiveMaximum: bound }, isNumber, `be less than ${bound}`, (n) => n < bound, tooBig("number", bound, false));
}

/** The API server compares a whole number with a bound that it has made whole. */
export function truncating(limit: (bound: number) => Check, bound: number, wholeBound: number): Check {
  const [exact, whole] = [limit(bound), limit(wholeBound)];
  return { run: (value, context) => (isInt64(value) ? whole : exact).run(value, context), state: exact.state };
}

/** Divides the numbers as they are written, so that 19.99 is a multiple of 0.01. */
export function multipleOf(factor: number): Check {
  const holds = (n: number): boolean => {
    if (!Number.isFinite(n)) return false;
    const [a, b] = [decimal(n), decimal(factor)];
    const exponent = Math.min(a.exponent, b.exponent);
    const scaled = (d: typeof a): bigint => BigInt(d.digits + "0".repeat(d.exponent - exponent));
    return scaled(a) % scaled(b) === BigInt(0);
  };
  return must({ multipleOf: factor }, isNumber, `be a multiple of ${factor}`, holds, { code: "not_multiple_of", divisor: factor });
}

function decimal(n: number): { digits: string; exponent: number } {
  const [mantissa = "", exponent = ""] = Math.abs(n).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  return { digits, exponent: Number(exponent) - digits.length + 1 };
}

/** As the API server divides: a whole number by the whole part of the factor, and any other with a tolerance. */
export function serverMultipleOf(factor: number): Check {
  const test = (n: number, report: Report): void => {
    if (isInt64(n)) {
      const whole = Math.trunc(factor);
      if (whole === 0) report(`must not be a whole number, which the API server cannot divide by ${factor}`);
      else if (n % whole !== 0) report(`must be a multiple of ${whole}`);
      return;
    }
    const quotient = factor < 1 ? (1 / factor) * n : n / factor;
    const nearest = Math.round(quotient);
    const isWhole = Number.isSafeInteger(nearest) && Math.abs(quotient - nearest) < 1e-9 * Math.abs(nearest);
    if (!isWhole) report(`must be a multiple of ${factor}`);
  };
  // Zod's wording would mislead where the server does not divide by the factor itself.
  const standard = Number.isInteger(factor) ? { code: "not_multiple_of", divisor: factor } : undefined;
  return keyword("multipleOf", isNumber, test, () => ({ multipleOf: factor }), standard);
}

function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

export function minLength(least: number): Check {
  const holds = (text: string): boolean => codePoints(text) >= least;
  return must({ minLength: least }, isString, `have at least ${count(least, "character")}`, holds, tooSmall("string", least));
}

export function maxLength(most: number): Check {
  const holds = (text: string): boolean => text.length <= most || codePoints(text) <= most;
  return must({ maxLength: most }, isString, `have at most ${count(most, "character")}`, holds, tooBig("string", most));
}

/** Where there are words for what the pattern takes, they complete the message "must be …". */
export function pattern(expression: RegExp, words?: string): Check {
  const standard = words ? undefined : { code: "invalid_format", origin: "string", format: "regex", pattern: String(expression) };
  return must({ pattern: expression.source }, isString, words ? `be ${words}` : `match ${expression}`, (text) => expression.test(text), standard);
}

export function quantity(expression: RegExp): Check {
  return pattern(expression, "a quantity: a number with an optional suffix, such as 2, 500m, 1.5G or 128Mi");
}

export function format(name: string, holds: (text: string) => boolean): Check {
  // Zod's duration is that of ISO 8601, so its wording would mislead.
  if (name === "duration") return must({ format: name }, isString, "be a duration, such as 1h30m", holds);
  const zodName = name === "date-time" ? "datetime" : name === "byte" ? "base64" : name;
  return must({ format: name }, isString, `have the format ${name}`, holds, { code: "invalid_format", origin: "string", format: zodName });
}

export function numberFormat(name: string, holds: (n: number) => boolean): Check {
  return must({ format: name }, isNumber, `have the format ${name}`, holds);
}

export function minItems(least: number): Check {
  return must({ minItems: least }, isArray, `have at least ${count(least, "item")}`, (list) => list.length >= least, tooSmall("array", least));
}

export function maxItems(most: number): Check {
  return must({ maxItems: most }, isArray, `have at most ${count(most, "item")}`, (list) => list.length <= most, tooBig("array", most));
}

/** Refuses an item that equals an earlier one: as a whole or, if keys are given, in all of those. */
export function unique(...keys: string[]): Check {
  const identity = (item: unknown): unknown =>
    keys.length === 0 ? item : Object.fromEntries(keys.map((key) => [key, isObject(item) ? own(item, key) : undefined]));
  const test = (list: unknown[], report: Report): void => {
    const seen = new Set<string>();
    list.forEach((item, index) => {
      const text = canonical(identity(item));
      if (seen.has(text)) report(`duplicate value: ${text}`, index);
      seen.add(text);
    });
  };
  const state = keys.length === 0 ? () => ({ uniqueItems: true }) : unstated(`items are unique by ${keys.join(" and ")}`, { uniqueItems: true });
  return keyword("uniqueItems", isArray, test, state);
}

export function minProperties(least: number): Check {
  return must({ minProperties: least }, isObject, `have at least ${count(least, "key")}`, (object) => entries(object).length >= least);
}

export function maxProperties(most: number): Check {
  return must({ maxProperties: most }, isObject, `have at most ${count(most, "key")}`, (object) => entries(object).length <= most);
}

export function required(...keys: string[]): Check {
  const test = (object: JsonObject, report: Report): void => {
    for (const key of keys) {
      if (own(object, key) === undefined) report("is required", key);
    }
  };
  return keyword("required", isObject, test, () => ({ required: keys }));
}
