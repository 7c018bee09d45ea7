// CEL's list and set functions.

import { compare, equal, includes } from "./cel-compare.js";
import { fail } from "./cel-logic.js";

/** Where a value first occurs, or -1. */
export function indexOf(list: readonly unknown[], value: unknown): number {
  return list.findIndex((item) => equal(item, value));
}

/** Where a value last occurs, or -1. */
export function lastIndexOf(list: readonly unknown[], value: unknown): number {
  return list.map((item) => equal(item, value)).lastIndexOf(true);
}

/** Whether a list has the value, or anything else is the value. */
export function includesOrEquals(target: unknown, value: unknown): boolean {
  return Array.isArray(target) ? includes(target, value) : equal(target, value);
}

/** Kubernetes' own list functions pass over a pair that has no order. */
function isAfter(a: unknown, b: unknown): boolean {
  if (a === null || b === null) fail("no such overload");
  return typeof a === typeof b && !Number.isNaN(a) && !Number.isNaN(b) && compare(a, b) > 0;
}

/** Whether no item is greater than the next. */
export function isSorted(list: readonly unknown[]): boolean {
  return list.every((item, index) => !isAfter(list[Math.max(index - 1, 0)], item));
}

function extreme<T>(name: string, list: readonly T[], beats: (item: T, best: T) => boolean): T {
  const [first] = list;
  if (first === undefined) fail(`${name} called on empty list`);
  return list.reduce((best, item) => (beats(item, best) ? item : best), first);
}

/** The least item. */
export function min<T>(list: readonly T[]): T {
  return extreme("min", list, (item, best) => isAfter(best, item));
}

/** The greatest item. */
export function max<T>(list: readonly T[]): T {
  return extreme("max", list, isAfter);
}

/** Adds up the items. */
export function sum<T>(list: readonly T[], zero: T, add: (a: T, b: T) => T): T {
  return list.reduce((total, item) => add(total, item), zero);
}

/** The items in order of their keys. */
export function sortBy<T>(list: readonly T[], key: (item: T) => unknown): T[] {
  const keyed = list.map((item) => ({ item, key: key(item) }));
  if (keyed[0]?.key === null) fail("list elements must be comparable");
  return keyed.sort((a, b) => (Number.isNaN(a.key) || Number.isNaN(b.key) ? 0 : compare(a.key, b.key))).map(({ item }) => item);
}

/** The items in order. */
export function sort<T>(list: readonly T[]): T[] {
  return sortBy(list, (item) => item);
}

/** The items without their repeats. */
export function distinct<T>(list: readonly T[]): T[] {
  const seen: T[] = [];
  for (const item of list) {
    if (!seen.some((earlier) => equal(item, earlier))) seen.push(item);
  }
  return seen;
}

/** The items from start up to end. */
export function slice<T>(list: readonly T[], start: number, end: number): T[] {
  return start >= 0 && start <= end && end <= list.length ? list.slice(start, end) : fail(`cannot slice(${start}, ${end})`);
}

/** The integers from zero up to a size. */
export function range(size: number): number[] {
  if (size < 0 || size > 1e6) fail(`lists.range: size ${size} is out of range`);
  return Array.from({ length: size }, (_, index) => index);
}

/** Whether a has every item of b. */
export function contains(a: readonly unknown[], b: readonly unknown[]): boolean {
  return b.every((item) => includes(a, item));
}

/** Whether each list has every item of the other. */
export function equivalent(a: readonly unknown[], b: readonly unknown[]): boolean {
  return contains(a, b) && contains(b, a);
}

/** Whether the lists share an item. */
export function intersects(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.some((item) => includes(b, item));
}
