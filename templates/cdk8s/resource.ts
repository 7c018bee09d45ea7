// The base of every generated class.

import { ApiObject, Lazy, type ApiObjectMetadata, type GroupVersionKind } from "cdk8s";
import type { Construct } from "constructs";

type Fields = { [key: string]: unknown };

/** Says what the API server would refuse in a manifest, each problem as `path: message`. */
export type Validator = (manifest: unknown) => string[];

/** Gives the props with their apiVersion and kind, which come first. */
export function manifest<G extends GroupVersionKind, P extends object>(gvk: G, props: P): P & G {
  return Object.assign({ ...gvk }, props, gvk);
}

/** An ApiObject that synthesises its fields as they were written. */
export abstract class Resource extends ApiObject {
  private readonly validator: Validator | undefined;

  protected constructor(scope: Construct, id: string, props: GroupVersionKind & { metadata?: ApiObjectMetadata | undefined }, validator?: Validator) {
    const { apiVersion, kind, metadata = {}, ...fields } = props;
    // As for any ApiObject, the fields are read at synth, so a later change to them counts.
    const lazy = mapEntries(fields, (key, value) => [protectKey(key), Lazy.any({ produce: () => protect(value) })]);
    super(scope, id, { ...lazy, apiVersion, kind, metadata });
    this.validator = validator;
  }

  /** Gives the object as it is synthesised, with lazy values resolved and patches applied. */
  override toJson(): any {
    const json = restore(super.toJson());
    const problems = this.validator?.(json) ?? [];
    if (problems.length > 0) throw new Error([`[${this.node.path}] The ${this.kind} cannot be applied:`, ...problems].join("\n  "));
    return json;
  }
}

// cdk8s drops nulls, loses the key __proto__, and throws at the key constructor. Marked, they pass through it.
const mark = "\u0000crdbind";
const markedNull = `null${mark}`;

function protectKey(key: string): string {
  return key === "constructor" || key === "__proto__" ? key + mark : key;
}

function protect(value: unknown): unknown {
  if (value === null) return markedNull;
  if (Array.isArray(value)) return value.map(protect);
  return isPlain(value) ? mapEntries(value, (key, member) => [protectKey(key), protect(member)]) : value;
}

function restore(value: unknown): unknown {
  if (value === markedNull) return null;
  if (Array.isArray(value)) return value.map(restore);
  return isPlain(value) ? mapEntries(value, (key, member) => [key.replace(mark, ""), restore(member)]) : value;
}

/** Any other object is left to cdk8s's resolvers. */
function isPlain(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function mapEntries(object: Fields, change: (key: string, value: unknown) => [string, unknown]): Fields {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}
