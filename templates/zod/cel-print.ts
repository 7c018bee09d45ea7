// CEL's string.format, in the version that Kubernetes has.

import { item } from "./cel-access.js";
import { bytes, hex, text as decode } from "./cel-bytes.js";
import { compare, typeOf } from "./cel-compare.js";
import { fail } from "./cel-logic.js";
import { doubleText, exact } from "./cel-numbers.js";
import { quote } from "./cel-text.js";
import { durationText, Timestamp } from "./cel-time.js";

/** A number that is to be printed as a double. Any other is an integer. */
export class Double {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

/** Marks a number as a double. */
export function double(value: number): Double {
  return new Double(value);
}

/** Fills in clauses such as %s, %d and %.2f. */
export function format(template: string, args: readonly unknown[]): string {
  let next = 0;
  return template.replace(/%%|%(?:\.(\d+))?([^]?)/g, (whole, precision: string | undefined, verb: string) =>
    whole === "%%" ? "%" : clause(verb, Number(precision ?? 6), item(args, next++)),
  );
}

function clause(verb: string, precision: number, value: unknown): string {
  if (verb === "s") return plain(value);
  if (verb === "X") return clause("x", precision, value).toUpperCase();
  if (verb === "f" || verb === "e") return localized(verb, precision, value);
  const radix = { d: 10, b: 2, o: 8, x: 16 }[verb];
  if (radix !== undefined && typeof value === "number") return exact(value).toString(radix);
  if (verb === "b" && typeof value === "boolean") return value ? "1" : "0";
  if (verb === "x" && typeof value === "string") return hex(bytes(value));
  return verb === "x" && value instanceof Uint8Array ? hex(value) : unfit(verb, value);
}

function unfit(verb: string, value: unknown): never {
  return fail(`error during formatting: %${verb} cannot be used on ${value instanceof Double ? "double" : typeOf(value)}`);
}

function plain(value: unknown): string {
  if (value instanceof Double) return doubleText(value.value);
  if (value instanceof Uint8Array) return decode(value);
  if (typeof value === "bigint") return durationText(value);
  if (typeof value === "number") return String(exact(value));
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || typeof value === "string" || typeof value === "boolean" || value instanceof Timestamp) return String(value);
  if (typeOf(value) !== "map") return unfit("s", value);
  const pairs = Object.entries(value as object).map(([key, member]) => [literal(key), literal(member)]);
  return `{${pairs.sort(([a], [b]) => compare(a, b)).map((pair) => pair.join(":")).join(", ")}}`;
}

/** Inside a list or a map, a value is written as it would be in a rule. */
function literal(value: unknown): string {
  if (typeof value === "string") return goQuote(value);
  if (value instanceof Uint8Array) return `b${goQuote(plain(value))}`;
  if (typeof value === "bigint") return `duration("${plain(value)}")`;
  if (value instanceof Timestamp) return `timestamp("${plain(value)}")`;
  if (value instanceof Double) return Number.isFinite(value.value) ? fixed(value.value, 6) : `"${plain(value)}"`;
  return plain(value);
}

function goQuote(text: string): string {
  return quote(text).replace(/[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [prefix, width] = code < 0x80 ? ["\\x", 2] : code < 0x10000 ? ["\\u", 4] : ["\\U", 8];
    return prefix + code.toString(16).padStart(width, "0");
  });
}

/** Like toFixed, but never with an exponent, and with a tie going to the even digit. */
function fixed(value: number, precision: number): string {
  const magnitude = Math.abs(value);
  const digits = magnitude < 1e21 ? magnitude.toFixed(100) : `${BigInt(magnitude)}.${"0".repeat(100)}`;
  const cut = digits.indexOf(".") + 1 + precision;
  const kept = digits.slice(0, cut).replace(/\.$/, "");
  const roundsDown = /^(0*|50*)$/.test(digits.slice(cut)) && /[02468]$/.test(kept);
  return (value < 0 || Object.is(value, -0) ? "-" : "") + (roundsDown || magnitude >= 1e21 ? kept : magnitude.toFixed(precision));
}

/** The server prints these as American English does. For %e, it takes the precision as a width. */
function localized(verb: "e" | "f", precision: number, value: unknown): string {
  const isSpecial = value === "NaN" || value === "Infinity" || value === "-Infinity";
  const number = value instanceof Double ? value.value : isSpecial ? Number(value) : unfit(verb, value);
  const width = verb === "e" ? precision : 0;
  if (!Number.isFinite(number)) return String(number).replace("Infinity", "\u221E").padStart(width);
  if (verb === "f") return fixed(number, precision).replace(/\d+/, (whole) => whole.replace(/\B(?=(...)+$)/g, ","));
  const [mantissa, exponent = ""] = number.toExponential(6).split("e");
  const raised = Array.from(exponent.slice(1).padStart(2, "0"), (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  return `${mantissa}×10${exponent.startsWith("-") ? "⁻" : ""}${raised}`.padStart(width);
}
