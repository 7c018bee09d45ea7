// Terraform reads every string and key as a template, and the provider cannot send a null.

import { Lazy, type IResolvable } from "cdktf";
import { isObject, isReference, numberToken, type Fields, type Path, type Problem } from "./values.js";

/** A manifest as Terraform must be given it, and what stands in the way. */
export interface Encoding {
  readonly encoded: unknown;
  readonly errors: Problem[];
  readonly warnings: Problem[];
}

/** Encodes a manifest so that it reaches the cluster as it is, with its references resolved. */
export function encode(manifest: Fields, interpolate: boolean, keepsNull: readonly string[]): Encoding {
  const errors: Problem[] = [];
  const warnings: Problem[] = [];

  function encodeText(text: string, path: Path): string {
    if (text !== text.normalize("NFC")) warnings.push({ path, message: "Terraform will change this text to Unicode's form NFC" });
    return interpolate ? text : escapeTemplate(text);
  }

  function leaveOutNull(path: Path): undefined {
    const key = path[path.length - 1];
    if (typeof key === "string" && !keepsNull.includes(key)) {
      warnings.push({ path, message: "null is left out, as the provider cannot send it" });
    } else {
      errors.push({ path, message: "the provider cannot send a null, and leaving it out would change the object" });
    }
    return undefined;
  }

  function encodeValue(value: unknown, path: Path): unknown {
    if (value === null) return leaveOutNull(path);
    if (isReference(value)) return withoutResolvedNulls(typeof value === "string" ? encodeText(value, path) : value);
    if (typeof value === "string") return encodeText(value, path);
    if (typeof value === "number" && !Number.isFinite(value)) errors.push({ path, message: `${value} is not a JSON number` });
    if (value instanceof Date) return value.toJSON();
    if (Array.isArray(value)) return value.map((item, index) => encodeValue(item, [...path, index]));
    if (!isObject(value)) return value;
    const encoded: Fields = {};
    for (const [key, member] of Object.entries(value)) {
      const memberPath = [...path, key];
      encoded[keysThatCdktfTakes.includes(key) ? asExpression(key) : encodeText(key, memberPath)] = encodeValue(member, memberPath);
    }
    return encoded;
  }

  return { encoded: encodeValue(manifest, []), errors, warnings };
}

/** cdktf would lose the first of these keys, and mistake an object with the second for a construct. */
const keysThatCdktfTakes = ["__proto__", "_children"];

function asExpression(text: string): string {
  return '${"' + text + '"}';
}

/** The signs that start a template sequence, or that would escape the reference after them. */
const activeSigns = new RegExp(String.raw`[$%]+(?=\{(?!TfToken\[)|\$\{TfToken\[|${numberToken.source})`, "g");

/** Doubling the sign would do for Terraform, but cdktf would then drop the braces of a reference further on. */
function escapeTemplate(text: string): string {
  return text.replace(activeSigns, asExpression);
}

/** A token such as `Token.nullValue()` or a lazy value shows its nulls only once it is resolved. */
function withoutResolvedNulls(reference: unknown): IResolvable {
  return Lazy.anyValue({ produce: (context) => withoutNulls(context.resolve(reference)) });
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value ?? undefined;
  return Object.entries(value).reduce<Fields>((kept, [key, member]) => Object.assign(kept, { [key]: withoutNulls(member) }), {});
}
