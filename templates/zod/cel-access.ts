// Reading objects, maps, lists and optionals. Only own properties count, and reading what is absent is an error.

import { fail } from "./cel-logic.js";

/** A CEL map. A key that is a number or a boolean is held as its text. */
export type Dictionary<V> = { readonly [key: string]: V };

type Key = string | number | boolean;

/** The type of a field such as "constructor" also has the function that every object inherits. */
type Present<T> = Exclude<T, null | undefined | Function>;

/** Whether a map has a key. */
export function has(map: object | null | undefined, key: Key): boolean {
  return map !== null && map !== undefined && Object.prototype.hasOwnProperty.call(map, String(key));
}

/** An object's field, of which a null counts as absent. */
export function optionalField<T extends object, K extends keyof T & string>(
  object: T | null | undefined,
  name: K,
): Present<T[K]> | undefined {
  return has(object, name) ? ((object?.[name] ?? undefined) as Present<T[K]> | undefined) : undefined;
}

/** An object's field, which must be there. */
export function field<T extends object, K extends keyof T & string>(object: T, name: K): Present<T[K]> {
  return optionalField(object, name) ?? fail(`no such key: ${name}`);
}

/** A map's value, if it has the key. */
export function optionalEntry<V>(map: Dictionary<V> | null | undefined, key: Key): V | undefined {
  return has(map, key) ? map?.[String(key)] : undefined;
}

/** A map's value, which must be there. */
export function entry<V>(map: Dictionary<V>, key: Key): V {
  return has(map, key) ? (map[String(key)] as V) : fail(`no such key: ${key}`);
}

/** A list's item, which must be there. */
export function item<T>(list: readonly T[], index: number): T {
  return index >= 0 && index < list.length ? (list[index] as T) : fail(`index out of bounds: ${index}`);
}

/** A list's last item, if it has any. */
export function last<T>(list: readonly T[]): T | undefined {
  return list[list.length - 1];
}

/** The code points of a string, the items of a list or the keys of a map. */
export function size(value: string | object): number {
  return (typeof value === "string" ? Array.from(value) : Object.keys(value)).length;
}

/** Gives an object literal the type of a map. */
export function map<V>(literal: Dictionary<V>): Dictionary<V> {
  return literal;
}

/** A map's keys. */
export function keys(map: object): string[] {
  return Object.keys(map);
}

/** A map's keys, each with its value. */
export function entries<V>(map: Dictionary<V>): [string, V][] {
  return Object.entries(map);
}

/** A map with the same keys and other values. */
export function mapValues<V, W>(map: Dictionary<V>, convert: (value: V) => W): Dictionary<W> {
  return Object.fromEntries(entries(map).map(([key, value]) => [key, convert(value)]));
}

/** Joins maps, no two of which may share a key. */
export function merge<V>(maps: readonly Dictionary<V>[]): Dictionary<V> {
  const all = maps.flatMap(entries);
  const merged = Object.fromEntries(all);
  return size(merged) === all.length ? merged : fail("insert failed: key already exists");
}

/** A value that may not be null where it is used. */
export function notNull<T>(value: T | null): T {
  return value === null ? fail("no such overload") : value;
}

/** Converts a value, unless it is null. */
export function unlessNull<T, U>(value: T | null, convert: (value: T) => U): U | null {
  return value === null ? null : convert(value);
}

/** An optional that holds a value. */
export function some<T>(value: T): T | undefined {
  return value;
}

/** The content of an optional, which must have one. */
export function value<T>(optional: T | undefined): T {
  return optional === undefined ? fail("optional.none() dereference") : optional;
}

/** Like ??, but a null is a value. */
export function orValue<T, U>(optional: T | undefined, fallback: () => U): T | U {
  return optional === undefined ? fallback() : optional;
}

/** Converts the content of an optional. */
export function optMap<T, U>(optional: T | undefined, convert: (value: T) => U): U | undefined {
  return optional === undefined ? undefined : convert(optional);
}

/** The contents of those optionals that have one. */
export function unwrap<T>(optionals: readonly (T | undefined)[]): T[] {
  return optionals.filter((optional): optional is T => optional !== undefined);
}
