// Questions about JSON values. As in JSON.stringify, a member that is undefined does not exist.

export type JsonObject = { [key: string]: unknown };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

export function isString(value: unknown): value is string {
  return typeof value === "string";
}

export function isNumber(value: unknown): value is number {
  return typeof value === "number";
}

export function isPresent(value: unknown): value is {} {
  return value !== null && value !== undefined;
}

/** Reads a member, never an inherited one such as `constructor`. */
export function own<T>(object: { readonly [key: string]: T }, key: string): T | undefined {
  return Object.prototype.hasOwnProperty.call(object, key) ? object[key] : undefined;
}

export function entries(object: JsonObject): [string, unknown][] {
  return Object.entries(object).filter(([, member]) => member !== undefined);
}

/** Gives a text that is the same for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  if (isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return isString(value) ? JSON.stringify(value) : String(value);
  const members = entries(value).map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.sort().join(",")}}`;
}

/** Builds an object from another's members. A member for which `change` gives undefined is left out. */
export function mapMembers(object: JsonObject, change: (member: unknown, key: string) => unknown): JsonObject {
  const changed = entries(object).map(([key, member]) => [key, change(member, key)] as const);
  return Object.fromEntries(changed.filter(([, member]) => member !== undefined));
}

export function copy(value: unknown): unknown {
  if (isArray(value)) return value.map(copy);
  return isObject(value) ? mapMembers(value, copy) : value;
}

/** Gives a function that calls `make` when it is first needed, and remembers the result. */
export function once<T extends {}>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Removes what Unicode calls white space from both ends. */
export function trim(text: string): string {
  const start = text.search(/\P{White_Space}/u);
  let end = text.length;
  while (/\p{White_Space}/u.test(text.charAt(end - 1))) end--;
  return text.slice(Math.max(start, 0), end);
}

/** The size of a string in UTF-8. Any other value has none. */
export function utf8Length(value: unknown): number {
  let length = 0;
  for (const character of isString(value) ? value : "") {
    length += character.length === 2 ? 4 : character > "\u07ff" ? 3 : character > "\x7f" ? 2 : 1;
  }
  return length;
}
