// Zod objects whose fields are built on first use, which makes importing cheap and lets schemas be recursive.
// They take their types from the annotation of the constant that they are assigned to.

import * as z from "zod";
import { allOf, matches } from "./combinators.js";
import type { Check } from "./issues.js";
import { once, own } from "./json.js";
import type { Policy } from "./policy.js";
import { createObject, deriveObject, type AnyObject, type Fields, type ObjectSchema, type Schema } from "./zod.js";

/** Gives an object's fields. Comparing each with Zod's types would only cost the compiler time. */
type FieldsOf = () => { [key: string]: object };

export interface ObjectOptions {
  /** The schema of the members that are not fields. */
  rest?: () => object;
  /** The schema states no type, so a value that is not an object is valid too. */
  typeless?: boolean;
  /** For a typeless schema: so is null. */
  nullable?: boolean;
}

function make<Out, In>(fields: FieldsOf, others: "prune" | "refuse" | "keep", policy: Policy, options: ObjectOptions = {}): ObjectSchema<Out, In> {
  const rest = options.rest ? z.lazy(once(options.rest) as () => z.ZodTypeAny) : others;
  const admits = (value: unknown): boolean => (value === null ? options.nullable : value !== undefined && options.typeless) ?? false;
  return createObject(fields as () => Fields, rest, { ...policy, admits }) as never;
}

/** A Kubernetes object, which drops unknown fields and the nulls of fields that are not nullable. */
export function object<Out, In = Out>(fields: FieldsOf, options?: ObjectOptions): ObjectSchema<Out, In> {
  return make(fields, "prune", { dropsNull: true }, options);
}

/** Like {@link object}, but refuses unknown fields. */
export function strictObject<Out, In = Out>(fields: FieldsOf, options?: ObjectOptions): ObjectSchema<Out, In> {
  return make(fields, "refuse", { dropsNull: true }, options);
}

/** Like {@link object}, but keeps unknown fields. */
export function looseObject<Out, In = Out>(fields: FieldsOf, options?: ObjectOptions): ObjectSchema<Out, In> {
  return make(fields, "keep", { dropsNull: true }, options);
}

/** A JSON Schema object, which keeps unknown members and drops nothing. */
export function openObject<Out, In = Out>(fields: FieldsOf, options?: ObjectOptions): ObjectSchema<Out, In> {
  return make(fields, "keep", {}, options);
}

/** Like {@link openObject}, but refuses unknown members. */
export function closedObject<Out, In = Out>(fields: FieldsOf, options?: ObjectOptions): ObjectSchema<Out, In> {
  return make(fields, "refuse", {}, options);
}

type MapSchema<S extends z.ZodTypeAny> = Schema<{ [key: string]: z.output<S> }, { [key: string]: z.input<S> }>;

/** A Kubernetes map, which drops a null entry unless its values are nullable. */
export function record<S extends z.ZodTypeAny>(values: S): MapSchema<S> {
  return createObject(() => ({}), values, { dropsNull: true }) as never;
}

/** A JSON Schema map, which drops nothing. */
export function openRecord<S extends z.ZodTypeAny>(values: S): MapSchema<S> {
  return createObject(() => ({}), values, {}) as never;
}

/** Adds checks of the whole value to an object, which stays an object. */
export function refined<S extends object>(base: S, checks: () => Check[]): S {
  const all = once(() => allOf(...checks()));
  return deriveObject(base as AnyObject, { check: (value, context) => all()(value, context) }) as S;
}

/** Makes an object fit for a discriminated union, by narrowing one property to the values that pick it. */
export function variant<Out, In, Key extends string, Value extends string>(
  base: Schema<Out, In>,
  key: Key,
  values: [Value, ...Value[]],
): ObjectSchema<Out & { [K in Key]: Value }, In & { [K in Key]: Value }> {
  const object = base as unknown as AnyObject;
  const fields = (): Fields => {
    const declared = own<z.ZodTypeAny>(object.shape, key);
    return { [key]: declared ? z.enum(values).superRefine(matches(declared)) : z.enum(values) };
  };
  return deriveObject(object, { fields }) as never;
}
