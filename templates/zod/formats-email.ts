// Email addresses, as the Kubernetes API server reads them: one RFC 5322 address, with any name and comments.

import { isIP } from "./formats-network.js";

/** Whether text is one address, such as "a@example.com", "A <a@example.com>" or "Team: a@example.com;". */
export function isEmail(text: string): boolean {
  const input: Cursor = { text, at: 0 };
  return readAddress(input, true) && skipComments(input) && input.at === text.length;
}

interface Cursor {
  readonly text: string;
  at: number;
}

const spaces = /[ \t]*/y;
const atom = /[^\0- \x7F()<>[\]:;@\\,"]+/y;
const quoted = /"(?:[^\0-\x08\n-\x1F\x7F"\\]|\\[^\0-\x08\n-\x1F\x7F])*"/y;

/** Consumes a sticky token if it comes next. */
function read(input: Cursor, token: RegExp): string | undefined {
  token.lastIndex = input.at;
  const found = token.exec(input.text)?.[0];
  input.at += found?.length ?? 0;
  return found;
}

function skip(input: Cursor, token: RegExp): boolean {
  return read(input, token) !== undefined;
}

function readAddress(input: Cursor, mayBeGroup: boolean): boolean {
  skip(input, spaces);
  const start = input.at;
  if (readMailbox(input)) {
    const name = skip(input, /[ \t]*\(/y) ? readComment(input) : "";
    return name !== undefined && !name.split(/[ \t]/).some((word) => charsetOf(word) === "unknown");
  }
  input.at = start;
  if (input.text[start] !== "<" && !readName(input)) return false;
  if (mayBeGroup && skip(input, /[ \t]*:/y)) return readAddress(input, false) && skipComments(input) && skip(input, /;/y);
  return skip(input, /[ \t]*<[ \t]*/y) && readMailbox(input) && skip(input, />/y);
}

function readMailbox(input: Cursor): boolean {
  const local = read(input, quoted);
  if (!(local === undefined ? readDotted(input) : local !== '""') || !skip(input, /@[ \t]*/y)) return false;
  const literal = read(input, /\[[^\]]*\]/y);
  return literal === undefined ? readDotted(input) : isIP(literal.slice(1, -1));
}

function readDotted(input: Cursor): boolean {
  return read(input, atom)?.split(".").includes("") === false;
}

/** Reads the words before an address. A comment may come only after one that is not encoded. */
function readName(input: Cursor): boolean {
  let hasWord = false;
  let hasPlainWord = false;
  for (;;) {
    if (hasPlainWord && !skipComments(input)) return false;
    skip(input, spaces);
    const word = read(input, quoted) ?? read(input, atom);
    if (word === undefined || charsetOf(word) === "unknown") return hasWord;
    hasWord ||= charsetOf(word) === "none" || !word.endsWith("??=");
    hasPlainWord ||= charsetOf(word) === "none";
  }
}

/** Whether a word is encoded as in RFC 2047, and then whether the server can decode it. */
function charsetOf(word: string): "none" | "known" | "unknown" {
  const encoded = /^=\?([^?]+)\?(?:b\?(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}[a-z\d+/=]=)?|q\?(?:=[\da-f]{2}|[ -<>@-~])*)\?=$/i;
  const charset = encoded.exec(word)?.[1];
  if (charset === undefined) return "none";
  return /^(utf-8|iso-8859-1|us-ascii)$/iu.test(charset) ? "known" : "unknown";
}

function skipComments(input: Cursor): boolean {
  while (skip(input, /[ \t]*\(/y)) {
    if (readComment(input) === undefined) return false;
  }
  return skip(input, spaces);
}

/** Reads to the parenthesis that closes a comment, which may hold others. */
function readComment(input: Cursor): string | undefined {
  let comment = "";
  for (let depth = 1; ; ) {
    const piece = read(input, /\\?[^]/y);
    if (piece === undefined) return undefined;
    if (piece === "(") depth++;
    if (piece === ")" && --depth === 0) return comment;
    comment += piece.slice(-1);
  }
}
