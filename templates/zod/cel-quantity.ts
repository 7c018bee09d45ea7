// Kubernetes' quantity functions for CEL.

import { Opaque } from "./cel-compare.js";
import { fail } from "./cel-logic.js";
import { exact } from "./cel-numbers.js";

function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** Beyond this, a power of ten decides a comparison whatever it multiplies, and would take long to work out. */
const largestExponent = 10_000;

function shift(digits: bigint, exponent: number): bigint {
  return digits * BigInt(`1${"0".repeat(Math.min(exponent, largestExponent))}`);
}

/** A quantity, which is digits times a power of ten. */
export class Quantity extends Opaque {
  private readonly digits: bigint;
  private readonly exponent: number;
  /** Whether the server holds it in 64 bits. It calls no other quantity an integer, not even 1.5Gi. */
  private readonly isCompact: boolean;

  constructor(digits: bigint, exponent: number, isCompact: boolean) {
    super();
    this.digits = digits;
    this.exponent = exponent;
    this.isCompact = isCompact;
  }

  override get type(): string {
    return "kubernetes.Quantity";
  }

  override get identity(): string {
    const written = String(this.digits);
    const significant = written.replace(/0+$/, "");
    return significant && `${significant}e${this.exponent + written.length - significant.length}`;
  }

  sign(): number {
    return Math.sign(Number(this.digits));
  }

  isInteger(): boolean {
    return this.isCompact && this.exponent >= 0 && fitsInt64(shift(this.digits, this.exponent));
  }

  asInteger(): number {
    return this.isInteger() ? Number(shift(this.digits, this.exponent)) : fail("cannot convert value to integer");
  }

  asApproximateFloat(): number {
    return Number(this.digits) * Number(`1e${this.exponent}`);
  }

  add(other: Quantity | number): Quantity {
    return this.plus(other, 1);
  }

  sub(other: Quantity | number): Quantity {
    return this.plus(other, -1);
  }

  compareTo(other: Quantity): number {
    return this.sub(other).sign();
  }

  isGreaterThan(other: Quantity): boolean {
    return this.compareTo(other) > 0;
  }

  isLessThan(other: Quantity): boolean {
    return this.compareTo(other) < 0;
  }

  private plus(operand: Quantity | number, sign: number): Quantity {
    const other = typeof operand === "number" ? new Quantity(exact(operand), 0, true) : operand;
    const isCompact = this.isCompact && other.isCompact;
    if (isCompact && other.sign() === 0) return this;
    if (isCompact && this.sign() === 0) return new Quantity(other.digits * BigInt(sign), other.exponent, true);
    const exponent = Math.min(this.exponent, other.exponent);
    const a = shift(this.digits, this.exponent - exponent);
    const b = shift(other.digits, other.exponent - exponent) * BigInt(sign);
    return new Quantity(a + b, exponent, isCompact && [a, b, a + b].every(fitsInt64));
  }
}

function parse(text: string): Quantity | undefined {
  const found = /^(?=.)([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/.exec(text);
  if (!found) return undefined;
  const [, sign, whole = "", decimals = "", binary, decimal = " ", power = "0"] = found;
  if (!fitsInt64(BigInt(power))) return undefined;
  const bits = binary === undefined ? 0 : 10 * ("KMGTPE".indexOf(binary) + 1);
  const exponent = 3 * ("num kMGTPE".indexOf(decimal) - 3) + Number(BigInt.asIntN(32, BigInt(power))) - decimals.length;
  const length = Math.max(whole.replace(/^0+/, "").length, 1) + decimals.length;
  const isCompact = bits > 0 ? decimals === "" && length + (bits * 3) / 10 <= 14 : length <= 18 && exponent >= -9;
  const magnitude = BigInt(whole + decimals) << BigInt(bits);
  const signed = (digits: bigint): bigint => (sign === "-" ? -digits : digits);
  if (!isCompact && whole + decimals === "") return undefined;
  if (isCompact || magnitude === BigInt(0)) return new Quantity(signed(magnitude), exponent, isCompact);

  const billionths = inBillionths(magnitude, exponent);
  const largestBinary = exact(2 ** 63);
  const isCapped = bits > 0 && billionths > shift(largestBinary, 9);
  return isCapped ? new Quantity(signed(largestBinary), 0, false) : new Quantity(signed(billionths), -9, false);
}

/** Rounds up to the smallest unit that a quantity has. */
function inBillionths(magnitude: bigint, exponent: number): bigint {
  if (exponent >= -9) return shift(magnitude, exponent + 9);
  const divisor = shift(BigInt(1), -9 - exponent);
  return (magnitude + divisor - BigInt(1)) / divisor;
}

/** Whether text is a quantity, such as "1.5Gi". */
export function isQuantity(text: string): boolean {
  return parse(text) !== undefined;
}

/** Converts text to a quantity. */
export function quantity(text: string): Quantity {
  return parse(text) ?? fail(`${JSON.stringify(text)} is not a quantity`);
}
