// CEL's string and regular expression functions. Positions count code points.

import { fail } from "./cel-logic.js";

export { trim } from "./json.js";

function position(index: number, length: number): number {
  return index >= 0 && index <= length ? index : fail(`index out of range: ${index}`);
}

/** The character at an index, or "" at the end. */
export function charAt(text: string, index: number): string {
  const characters = Array.from(text);
  return characters[position(index, characters.length)] ?? "";
}

/** The characters from start up to end. */
export function substring(text: string, start: number, end?: number): string {
  const characters = Array.from(text);
  if (end !== undefined && start > end) fail(`invalid substring range. start: ${start}, end: ${end}`);
  return characters.slice(position(start, characters.length), position(end ?? characters.length, characters.length)).join("");
}

function search(method: "indexOf" | "lastIndexOf", text: string, part: string, offset: number): number {
  const characters = Array.from(text);
  if (position(offset, Infinity) >= characters.length) return part === "" ? characters.length : -1;
  const found = text[method](part, characters.slice(0, offset).join("").length);
  return found < 0 ? -1 : Array.from(text.slice(0, found)).length;
}

/** Where a part first occurs from the offset on, or -1. */
export function indexOf(text: string, part: string, offset = 0): number {
  return search("indexOf", text, part, offset);
}

/** Where a part last occurs up to the offset, or -1. */
export function lastIndexOf(text: string, part: string, offset?: number): number {
  const length = Array.from(text).length;
  return search("lastIndexOf", text, part, offset ?? (part === "" ? length : Math.max(length - 1, 0)));
}

/** Lower-cases A to Z only. */
export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Upper-cases a to z only. */
export function upperAscii(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

/** Splits text into at most so many parts, the last of which is the rest. A negative limit is none. */
export function split(text: string, separator: string, limit = -1): string[] {
  const parts = separator === "" ? Array.from(text) : text.split(separator);
  if (limit < 0 || limit >= parts.length) return parts;
  return limit === 0 ? [] : [...parts.slice(0, limit - 1), parts.slice(limit - 1).join(separator)];
}

/** Replaces a part at most so many times. A negative limit is none. */
export function replace(text: string, part: string, replacement: string, limit = -1): string {
  const [first = "", ...rest] = part === "" ? ["", ...text, ""] : text.split(part);
  return rest.reduce((result, piece, index) => result + (limit < 0 || index < limit ? replacement : part) + piece, first);
}

/** Writes text as a CEL literal. */
export function quote(text: string): string {
  const controls = "\x07\b\t\n\v\f\r";
  return `"${text.replace(/[\x07-\r\\"]/g, (character) => `\\${"abtnvfr"[controls.indexOf(character)] ?? character}`)}"`;
}

/** The first match of a global pattern, or "". */
export function find(text: string, pattern: RegExp): string {
  return findAll(text, pattern, 1)[0] ?? "";
}

/** At most so many matches of a global pattern. As in Go, an empty match straight after another does not count. */
export function findAll(text: string, pattern: RegExp, limit = -1): string[] {
  const found: string[] = [];
  let end = -1;
  for (const { 0: match, index = 0 } of text.matchAll(pattern)) {
    if (found.length === limit) break;
    if (match !== "" || index !== end) found.push(match);
    end = index + match.length;
  }
  return found;
}
