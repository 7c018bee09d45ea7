// Zod objects whose fields are built on first use, which makes importing cheap and lets schemas be recursive.
// They take their types from the annotation of the constant that they are assigned to.

import * as z from "zod";
import { allOf, matches } from "./combinators.js";
import type { Check } from "./issues.js";
import { once, own } from "./json.js";
import type { Policy } from "./policy.js";
import { stated, type AnySchema } from "./schema.js";
import { lazy } from "./values.js";
import { createObject, deriveObject, type Fields, type ObjectSchema, type Schema } from "./zod.js";

type FieldsOf = () => { [key: string]: object };

export interface ObjectOptions {
  /** The schema of the members that are not fields. */
  rest?: () => object;
  /** The schema states no type, so a value that is not an object is valid too. */
  typeless?: boolean;
  /** For a typeless schema: so is null. */
  nullable?: boolean;
}

function make<S>(fields: FieldsOf, others: "prune" | "refuse" | "keep", policy: Policy, options: ObjectOptions = {}): S {
  const rest = options.rest ? lazy<AnySchema>(options.rest) : others;
  const admits = (value: unknown): boolean => (value === null ? options.nullable : value !== undefined && options.typeless) ?? false;
  return stated(createObject(stated(fields), rest, { ...policy, admits }));
}

/** A Kubernetes object, which drops unknown fields and the nulls of fields that are not nullable. */
export function object<S = Schema<unknown>>(fields: FieldsOf, options?: ObjectOptions): S {
  return make(fields, "prune", { dropsNull: true }, options);
}

/** Like {@link object}, but refuses unknown fields. */
export function strictObject<S = Schema<unknown>>(fields: FieldsOf, options?: ObjectOptions): S {
  return make(fields, "refuse", { dropsNull: true }, options);
}

/** Like {@link object}, but keeps unknown fields. */
export function looseObject<S = Schema<unknown>>(fields: FieldsOf, options?: ObjectOptions): S {
  return make(fields, "keep", { dropsNull: true }, options);
}

/** A JSON Schema object, which keeps unknown members and drops nothing. */
export function openObject<S = Schema<unknown>>(fields: FieldsOf, options?: ObjectOptions): S {
  return make(fields, "keep", {}, options);
}

/** Like {@link openObject}, but refuses unknown members. */
export function closedObject<S = Schema<unknown>>(fields: FieldsOf, options?: ObjectOptions): S {
  return make(fields, "refuse", {}, options);
}

type MapSchema<S extends AnySchema> = Schema<{ [key: string]: S["_output"] }, { [key: string]: S["_input"] }>;

/** A Kubernetes map, which drops a null entry unless its values are nullable. */
export function record<S extends AnySchema>(values: S): MapSchema<S> {
  return stated(createObject(() => ({}), values, { dropsNull: true }));
}

/** A JSON Schema map, which drops nothing. */
export function openRecord<S extends AnySchema>(values: S): MapSchema<S> {
  return stated(createObject(() => ({}), values, {}));
}

/** Adds checks of the whole value to an object, which stays an object. */
export function refined<S extends object>(base: S, checks: () => Check[]): S {
  const all = once(() => allOf(...checks()));
  return stated(deriveObject(base, { check: (value, context) => all()(value, context) }));
}

type Tagged<T, Key extends string, Value> = T & { [K in Key]: Value };

/** Makes an object fit for a discriminated union, by narrowing one property to the values that pick it. */
export function variant<S extends AnySchema, Key extends string, Value extends string>(
  base: S,
  key: Key,
  values: [Value, ...Value[]],
): ObjectSchema<Tagged<S["_output"], Key, Value>, Tagged<S["_input"], Key, Value>> {
  const fields = (shape: Fields): Fields => {
    const declared = own(shape, key);
    const tag = z.enum(values as [string, ...string[]]);
    return { [key]: declared ? tag.superRefine(matches(declared)) : tag };
  };
  return stated(deriveObject(base, { fields }));
}
