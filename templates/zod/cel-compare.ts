// Equality and order of CEL values. A duration is a bigint of nanoseconds, and bytes are a Uint8Array.

import { has, type Dictionary } from "./cel-access.js";
import { fail } from "./cel-logic.js";

/** A value of a library's own type, such as a timestamp or a URL. */
export abstract class Opaque {
  /** CEL's name for the type. */
  abstract get type(): string;
  /** What is the same for two values just when they are equal. */
  abstract get identity(): string | bigint;
}

/** The lists whose order does not matter, each with the keys of its items, of which a set has none. */
const unordered = /* @__PURE__ */ new WeakMap<readonly unknown[], readonly string[]>();

/** What to compare in place of an object whose fields have formats or list types. */
const views = /* @__PURE__ */ new WeakMap<object, () => object>();

/** Marks a list as one of type map, with the given keys. */
export function keyed<T>(list: readonly T[], keys: readonly string[]): T[] {
  const copy = [...list];
  unordered.set(copy, keys);
  return copy;
}

/** Marks a list as one of type set. */
export function set<T>(list: readonly T[]): T[] {
  return keyed(list, []);
}

/** Marks an object as one to be compared with some of its fields replaced. */
export function comparedWith<T extends object>(object: T, replacements: (object: T) => object): T {
  const copy = { ...object };
  views.set(copy, () => ({ ...object, ...replacements(object) }));
  return copy;
}

function isObject(value: unknown): value is Dictionary<unknown> {
  return typeof value === "object" && value !== null;
}

/** Whether two values are equal. The list type on the left says whether order matters. */
export function equal(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return a === b;
  if (typeOf(a) !== typeOf(b)) return false;
  if (a instanceof Opaque && b instanceof Opaque) return a.identity === b.identity;
  if (Array.isArray(a) && Array.isArray(b)) return equalLists(a, b);
  const [left, right] = [members(a), members(b)];
  return left.size === right.size && [...left].every(([key, value]) => equal(value, right.get(key)));
}

function members(object: object): Map<string, unknown> {
  return new Map(Object.entries(views.get(object)?.() ?? object).filter(([, value]) => value !== undefined));
}

function equalLists(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  const keys = unordered.get(a);
  if (keys === undefined) return a.every((item, index) => equal(item, b[index]));
  // Kubernetes compares sets of scalars only.
  if (keys.length === 0 && a.some(isComposite)) return false;
  return a.every((item) => includes(b, item));
}

function isComposite(value: unknown): boolean {
  return ["list", "map"].includes(typeOf(value));
}

/** Whether a list has an item that equals the value. */
export function includes(list: readonly unknown[], value: unknown): boolean {
  return list.some((item) => equal(item, value));
}

/** Like includes, but the value is on the left, as it is for the server when a rule has made the list. */
export function isIn(value: unknown, list: readonly unknown[]): boolean {
  return list.some((item) => equal(value, item));
}

/** Joins lists. A set on the left takes only new items, and a map list has its items replaced by key. */
export function concat<T, U>(a: readonly T[], b: readonly U[]): (T | U)[] {
  const keys = unordered.get(a);
  if (keys === undefined) return [...a, ...b];
  if (keys.length === 0 && [...a, ...b].some(isComposite)) fail("listSet operations are only supported on lists of scalar values");
  const keyOf = (item: unknown): unknown =>
    keys.length > 0 && isObject(item) ? keys.map((key) => (has(item, key) ? item[key] : undefined)) : item;
  const joined = keyed<T | U>(a, keys);
  for (const added of b) {
    const index = (keys.length > 0 ? a : joined).findIndex((item) => equal(keyOf(item), keyOf(added)));
    joined[index < 0 ? joined.length : index] = added;
  }
  return joined;
}

/** A negative number when a comes first, a positive one when b does, and otherwise zero. */
export function compare(a: unknown, b: unknown): number {
  if (Number.isNaN(a) || Number.isNaN(b)) fail("NaN values cannot be ordered");
  if (typeOf(a) !== typeOf(b)) fail("no such overload");
  const [left, right] = [ranks(a), ranks(b)];
  for (const [index, rank] of left.entries()) {
    const other = right[index];
    if (other === undefined || rank > other) return 1;
    if (rank < other) return -1;
  }
  return left.length - right.length;
}

/** Strings are in order of code points, which is not the order of JavaScript's own comparison. */
function ranks(value: unknown): (number | bigint)[] {
  if (typeof value === "string") return Array.from(value, (character) => character.codePointAt(0) ?? 0);
  if (value instanceof Uint8Array) return [...value];
  const rank = value instanceof Opaque ? value.identity : typeof value === "boolean" ? Number(value) : value;
  return typeof rank === "number" || typeof rank === "bigint" ? [rank] : fail("no such overload");
}

/** The name of a value's type. Numbers all look alike, so the caller says which type they have. */
export function typeOf(value: unknown, numbers = "int"): string {
  if (value === null) return "null_type";
  if (value === undefined) return "optional_type";
  if (typeof value === "string") return "string";
  if (typeof value === "number") return numbers;
  if (typeof value === "boolean") return "bool";
  if (typeof value === "bigint") return "google.protobuf.Duration";
  if (value instanceof Opaque) return value.type;
  return value instanceof Uint8Array ? "bytes" : Array.isArray(value) ? "list" : "map";
}

/** An optional that is empty when the value is null, or the zero value of its type. */
export function nonZero<T>(value: T): T | undefined {
  if (value instanceof Opaque) return value.identity === BigInt("-62135596800000000000") ? undefined : value;
  const isZero = isObject(value) ? Object.keys(value).length === 0 : !value && !Number.isNaN(value);
  return isZero ? undefined : value;
}
