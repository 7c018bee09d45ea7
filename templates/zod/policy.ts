// How our objects differ from Zod's own, whatever its version.

import { ZodNull, ZodNullable, ZodUnknown } from "zod";
import { copy, isObject, own, type JsonObject } from "./json.js";
import { parse, stated, type SchemaIssue } from "./schema.js";

export type Fields = { readonly [key: string]: object };

export interface Policy {
  /** A null counts as absent, unless its field is nullable. */
  readonly dropsNull?: boolean;
  /** The schema states no type, so a value that is not an object is valid too. */
  readonly typeless?: boolean;
  /** For a typeless schema: so is null. */
  readonly nullable?: boolean;
  /** The object has no fields, and its users expect a record. */
  readonly isMap?: boolean;
  /** Rewrites an object before it is parsed. */
  readonly before?: (object: JsonObject) => JsonObject;
  /** Tells from the fields whether the result is a copy of the input, with nothing pruned. */
  readonly verbatim?: (shape: Fields) => boolean;
}

/** An object's policy and fields, and the schema of its other members if it keeps them. */
export interface Layout {
  readonly policy: Policy;
  readonly shape: Fields;
  readonly rest: object | undefined;
}

/** Whether a value that is not an object is valid. */
export function admits({ typeless, nullable }: Policy, value: unknown): boolean {
  return (value === null ? nullable : value !== undefined && typeless) ?? false;
}

const nullHandlers = /* @__PURE__ */ new WeakSet<object>();

/** Marks a schema as one that must be shown a null, although it is not nullable. */
export function handlesNull<S extends object>(schema: S): S {
  nullHandlers.add(schema);
  return schema;
}

function wantsNull(schema: object): boolean {
  const takers: Function[] = [ZodNullable, ZodNull, ZodUnknown];
  if (nullHandlers.has(schema) || takers.some((type) => schema instanceof type)) return true;
  const wrapper = stated<{ _def: { innerType?: object; getter?: () => object } }>(schema)._def;
  const inner = wrapper.innerType ?? wrapper.getter?.();
  return inner !== undefined && wantsNull(inner);
}

/**
 * Gives the object that Zod is to parse. It lacks the members that count as absent, and has no prototype,
 * because Zod would take an inherited `constructor` or `toString` for a member.
 */
export function prepare(input: JsonObject, { policy, shape, rest }: Layout): JsonObject {
  const source = policy.before?.(input) ?? input;
  const prepared: JsonObject = Object.create(null);
  for (const key of Object.keys(source)) {
    const member = source[key];
    if (member === null && policy.dropsNull) {
      const schema = own(shape, key) ?? rest;
      if (schema !== undefined && !wantsNull(schema)) continue;
    }
    if (member !== undefined) prepared[key] = member;
  }
  return prepared;
}

/** Completes what Zod made of a prepared object. Zod passes over the key `__proto__`, so its issues are returned too. */
export function finish(
  output: unknown,
  input: JsonObject,
  prepared: JsonObject,
  { policy, shape, rest }: Layout,
): { value: unknown; issues: SchemaIssue[] } {
  const key = "__proto__";
  const schema = own(shape, key) ?? (key in prepared ? rest : undefined);
  const result = schema && parse(schema, prepared[key]);
  if (result?.data !== undefined && isObject(output)) {
    // Early releases of Zod 4 assign the key instead, which sets the prototype.
    Object.setPrototypeOf(output, Object.prototype);
    Object.defineProperty(output, key, { value: result.data, enumerable: true, writable: true, configurable: true });
  }
  const issues = result?.issues.map((issue) => ({ ...issue, path: [key, ...issue.path] })) ?? [];
  return { value: policy.verbatim?.(shape) ? copy(input) : output, issues };
}
