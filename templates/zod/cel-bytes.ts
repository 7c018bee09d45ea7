// CEL's bytes.

import { fail } from "./cel-logic.js";

/** Bytes with the given values. */
export function of(...values: number[]): Uint8Array {
  return Uint8Array.from(values);
}

/** Text in UTF-8. Half a surrogate pair becomes U+FFFD, as it does when the server reads JSON. */
export function bytes(text: string): Uint8Array {
  return unescape(encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD")));
}

/** The bytes that ASCII text with %XX escapes stands for. */
export function unescape(text: string): Uint8Array {
  return Uint8Array.from(text.match(/%..|[^]/g) ?? [], (unit) => (unit.length > 1 ? parseInt(unit.slice(1), 16) : unit.charCodeAt(0)));
}

/** Two lower-case hexadecimal digits for each byte. */
export function hex(data: Uint8Array): string {
  return Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Decodes UTF-8. */
export function text(data: Uint8Array): string {
  try {
    return decodeURIComponent(hex(data).replace(/../g, "%$&"));
  } catch {
    return fail("invalid UTF-8 in bytes, cannot convert to string");
  }
}

/** Joins bytes. */
export function concat(a: Uint8Array, b: Uint8Array): Uint8Array {
  return Uint8Array.from([...a, ...b]);
}

/** Decodes a string of the byte format. */
export function base64(encoded: string): Uint8Array {
  if (encoded.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) fail(`Invalid byte formatted string ${encoded}`);
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const bits = Array.from(encoded.replace(/=/g, ""), (digit) => alphabet.indexOf(digit).toString(2).padStart(6, "0"));
  return Uint8Array.from(bits.join("").match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
}
