// CEL's integers, and conversions to numbers. An integer is a number, so it is exact up to 2^53.

import { fail } from "./cel-logic.js";

/** Which 64-bit type an integer has. */
export type Width = "int" | "uint";

function fits(value: bigint, width: Width): boolean {
  return value === (width === "int" ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value));
}

/** An integer as a bigint. As a number, the largest integer of each type is rounded up, which this undoes. */
export function exact(value: number, width: Width = "int"): bigint {
  return BigInt(value) - BigInt(value === (width === "int" ? 2 ** 63 : 2 ** 64));
}

function checked(value: bigint, width: Width): number {
  return fits(value, width) ? Number(value) : fail(width === "int" ? "integer overflow" : "unsigned integer overflow");
}

/** Adds integers. An overflow is an error. */
export function add(a: number, b: number, width: Width = "int"): number {
  return checked(exact(a, width) + exact(b, width), width);
}

/** Subtracts integers. An overflow is an error. */
export function subtract(a: number, b: number, width: Width = "int"): number {
  return checked(exact(a, width) - exact(b, width), width);
}

/** Multiplies integers. An overflow is an error. */
export function multiply(a: number, b: number, width: Width = "int"): number {
  return checked(exact(a, width) * exact(b, width), width);
}

/** Divides integers, rounding toward zero. */
export function divide(a: number, b: number, width: Width = "int"): number {
  return b === 0 ? fail("division by zero") : checked(exact(a, width) / exact(b, width), width);
}

/** What is left after dividing integers, with the sign of the first. */
export function remainder(a: number, b: number, width: Width = "int"): number {
  if (b === 0) fail("modulus by zero");
  return a === -(2 ** 63) && b === -1 ? fail("integer overflow") : Number(exact(a, width) % exact(b, width));
}

/** Adds two integers or joins two strings. */
export function plus(a: number | string, b: number | string): number | string {
  return typeof a === "string" ? a + asString(b) : add(a, asNumber(b));
}

/** An int-or-string that must be a string where it is used. */
export function asString(value: unknown): string {
  return typeof value === "string" ? value : fail("no such overload");
}

/** An int-or-string that must be a number where it is used. */
export function asNumber(value: unknown): number {
  return typeof value === "number" ? value : fail("no such overload");
}

/** A value of dynamic type that must be a boolean where it is used. */
export function asBoolean(value: unknown): boolean {
  return typeof value === "boolean" ? value : fail("no such overload");
}

function unconvertible(type: string): never {
  return fail(`type conversion error from 'string' to '${type}'`);
}

/** Converts a uint to an int. */
export function signed(value: number): number {
  return checked(exact(value), "int");
}

/** Reads an int from decimal text, unless it is one already. */
export function int(value: number | string): number {
  if (typeof value === "number") return value;
  return /^[+-]?\d+$/.test(value) && fits(BigInt(value), "int") ? Number(BigInt(value)) : unconvertible("int");
}

/** Reads a uint from decimal text, or converts an int or a double. */
export function uint(value: number | string): number {
  if (typeof value === "number") return value >= 0 && value < 2 ** 64 ? Math.trunc(value) : fail("unsigned integer overflow");
  return /^\d+$/.test(value) && fits(BigInt(value), "uint") ? Number(value) : unconvertible("uint");
}

/** Converts a double to an int, rounding toward zero. */
export function truncate(value: number): number {
  return Math.abs(value) < 2 ** 63 ? Number(BigInt(Math.trunc(value))) : fail("integer overflow");
}

/** Reads a double as Go does. */
export function double(value: number | string): number {
  if (typeof value === "number") return value;
  if (/^nan$/i.test(value)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(value)) return value.startsWith("-") ? -Infinity : Infinity;
  const digits = value.replace(/^[+-]/, "");
  const magnitude = /^0x/i.test(digits) ? hexadecimal(digits) : decimal(digits);
  if (!Number.isFinite(magnitude)) unconvertible("double");
  return value.startsWith("-") ? -magnitude : magnitude;
}

function decimal(text: string): number {
  const plain = text.replace(/(\d)_(?=\d)/g, "$1");
  return /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

function hexadecimal(text: string): number {
  const plain = text.replace(/([\da-fx])_(?=[\da-f])/gi, "$1");
  const [, whole, fraction = "", power] = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(plain) ?? [];
  return Number(`0x${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length);
}

/** Reads a boolean as Go does. */
export function bool(text: string): boolean {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : unconvertible("bool");
}

/** Writes a double as Go's %g does. */
export function doubleText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  const isPlain = Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6;
  return isPlain ? String(value) : value.toExponential().replace(/([+-])(\d)$/, "$10$2");
}
