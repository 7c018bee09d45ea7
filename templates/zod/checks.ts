// The keywords that test one value. Each passes values of other types, and all but `type` and `nonNull` pass null.

import { keyword, refuse, type Check } from "./issues.js";
import { canonical, entries, isArray, isNumber, isObject, isPresent, isString, own } from "./json.js";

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

function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** Makes a check out of a yes-or-no test. */
function must<T>(name: string, applies: (value: unknown) => value is T, phrase: string, holds: (value: T) => boolean): Check {
  return keyword(name, applies, (value, report) => {
    if (!holds(value)) report(`must ${phrase}`);
  });
}

export function type(...names: JsonType[]): Check {
  return must("type", isDefined, `be of type ${names.join(" or ")}`, (value) => names.some((name) => hasType(value, name)));
}

export function nonNull(): Check {
  return must("type", isDefined, "not be null", (value) => value !== null);
}

export function enumeration(...members: unknown[]): Check {
  const allowed = new Set(members.map(canonical));
  const phrase = `be ${allowed.size > 1 ? "one of " : ""}${[...allowed].join(", ")}`;
  return must("enum", isPresent, phrase, (value) => allowed.has(canonical(value)));
}

export function minimum(bound: number): Check {
  return must("minimum", isNumber, `be at least ${bound}`, (n) => n >= bound);
}

export function exclusiveMinimum(bound: number): Check {
  return must("exclusiveMinimum", isNumber, `be more than ${bound}`, (n) => n > bound);
}

export function maximum(bound: number): Check {
  return must("maximum", isNumber, `be at most ${bound}`, (n) => n <= bound);
}

export function exclusiveMaximum(bound: number): Check {
  return must("exclusiveMaximum", isNumber, `be less than ${bound}`, (n) => n < bound);
}

/** The API server compares a whole number with only the whole part of a bound. */
export function truncating(limit: (bound: number) => Check, bound: number): Check {
  const [whole, exact] = [limit(Math.trunc(bound)), limit(bound)];
  return (value, context) => (Number.isInteger(value) ? whole : exact)(value, context);
}

/** Divides the numbers as they are written, so that 19.99 is a multiple of 0.01. */
export function multipleOf(factor: number): Check {
  return must("multipleOf", isNumber, `be a multiple of ${factor}`, (n) => {
    if (!Number.isFinite(n)) return false;
    const [a, b] = [decimal(n), decimal(factor)];
    const exponent = Math.min(a.exponent, b.exponent);
    const scaled = (d: typeof a): bigint => BigInt(d.digits + "0".repeat(d.exponent - exponent));
    return scaled(a) % scaled(b) === BigInt(0);
  });
}

function decimal(n: number): { digits: string; exponent: number } {
  const [mantissa = "", exponent = ""] = Math.abs(n).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  return { digits, exponent: Number(exponent) - digits.length + 1 };
}

/** As the API server divides: a whole number by the whole part of the factor, and any other with a tolerance. */
export function serverMultipleOf(factor: number): Check {
  return keyword("multipleOf", isNumber, (n, report) => {
    if (Number.isInteger(n) && Math.abs(n) <= 2 ** 63) {
      const whole = Math.trunc(factor);
      if (whole === 0) report(`must not be a whole number, which the API server cannot divide by ${factor}`);
      else if (n % whole !== 0) report(`must be a multiple of ${whole}`);
      return;
    }
    const quotient = factor < 1 ? (1 / factor) * n : n / factor;
    const nearest = Math.round(quotient);
    const isWhole = Number.isSafeInteger(nearest) && Math.abs(quotient - nearest) < 1e-9 * Math.abs(nearest);
    if (!isWhole) report(`must be a multiple of ${factor}`);
  });
}

function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

export function minLength(least: number): Check {
  return must("minLength", isString, `have at least ${count(least, "character")}`, (text) => codePoints(text) >= least);
}

export function maxLength(most: number): Check {
  const holds = (text: string): boolean => text.length <= most || codePoints(text) <= most;
  return must("maxLength", isString, `have at most ${count(most, "character")}`, holds);
}

export function pattern(expression: RegExp): Check {
  return must("pattern", isString, `match ${expression}`, (text) => expression.test(text));
}

export function format(name: string, holds: (text: string) => boolean): Check {
  return must("format", isString, `have the format ${name}`, holds);
}

export function numberFormat(name: string, holds: (n: number) => boolean): Check {
  return must("format", isNumber, `have the format ${name}`, holds);
}

export function minItems(least: number): Check {
  return must("minItems", isArray, `have at least ${count(least, "item")}`, (list) => list.length >= least);
}

export function maxItems(most: number): Check {
  return must("maxItems", isArray, `have at most ${count(most, "item")}`, (list) => list.length <= most);
}

/** Refuses an item that equals an earlier one: as a whole or, if keys are given, in all of those. */
export function unique(...keys: string[]): Check {
  const identity = (item: unknown): unknown =>
    keys.length === 0 ? item : Object.fromEntries(keys.map((key) => [key, isObject(item) ? own(item, key) : undefined]));
  return keyword("uniqueItems", isArray, (list, report) => {
    const seen = new Set<string>();
    list.forEach((item, index) => {
      const text = canonical(identity(item));
      if (seen.has(text)) report(`duplicate value: ${text}`, index);
      seen.add(text);
    });
  });
}

export function minProperties(least: number): Check {
  return must("minProperties", isObject, `have at least ${count(least, "key")}`, (object) => entries(object).length >= least);
}

export function maxProperties(most: number): Check {
  return must("maxProperties", isObject, `have at most ${count(most, "key")}`, (object) => entries(object).length <= most);
}

export function required(...keys: string[]): Check {
  return keyword("required", isObject, (object, report) => {
    for (const key of keys) {
      if (own(object, key) === undefined) report("is required", key);
    }
  });
}
