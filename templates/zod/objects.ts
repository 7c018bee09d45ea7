// Zod objects whose fields are built on first use, which makes importing cheap and lets schemas be recursive.

import { enum as zodEnum, literal } from "zod";
import { allOf, deferred, matches } from "./combinators.js";
import type { Check } from "./issues.js";
import { own } from "./json.js";
import type { Fields, Policy } from "./policy.js";
import { stated, type Stated } from "./schema.js";
import { lazy } from "./values.js";
import { createObject, deriveObject, withCheck, type Schema } from "./zod.js";

export interface ObjectOptions extends Pick<Policy, "typeless" | "nullable"> {
  /** The schema of the members that are not fields. */
  rest?: () => object;
  description?: string;
}

function make(fields: () => Fields, others: "prune" | "refuse" | "keep", dropsNull: boolean, options: ObjectOptions = {}): Stated {
  const { rest, description, ...policy } = options;
  const schema = createObject(fields, rest ? lazy(rest) : others, { ...policy, dropsNull });
  return description ? schema.describe(description) : schema;
}

/** A Kubernetes object, which drops unknown fields and the nulls of fields that are not nullable. */
export function object(fields: () => Fields, options?: ObjectOptions): Stated {
  return make(fields, "prune", true, options);
}

/** Like `object`, but refuses unknown fields. */
export function strictObject(fields: () => Fields, options?: ObjectOptions): Stated {
  return make(fields, "refuse", true, options);
}

/** Like `object`, but keeps unknown fields. */
export function looseObject(fields: () => Fields, options?: ObjectOptions): Stated {
  return make(fields, "keep", true, options);
}

/** A JSON Schema object, which keeps unknown members and drops nothing. */
export function openObject(fields: () => Fields, options?: ObjectOptions): Stated {
  return make(fields, "keep", false, options);
}

/** Like `openObject`, but refuses unknown members. */
export function closedObject(fields: () => Fields, options?: ObjectOptions): Stated {
  return make(fields, "refuse", false, options);
}

/** A Kubernetes map, which drops a null entry unless its values are nullable. */
export function record(values: object): Schema<unknown> {
  return createObject(() => ({}), values, { isMap: true, dropsNull: true });
}

/** A JSON Schema map, which drops nothing. */
export function openRecord(values: object): Schema<unknown> {
  return createObject(() => ({}), values, { isMap: true });
}

/** Adds checks of the whole value to an object. They are built on first use. */
export function refined(base: object, checks: () => Check[]): Stated {
  return withCheck(base, deferred(() => allOf(...checks())));
}

/** An object without a type, made to take or to refuse null. Its class does not show that, as its type does not. */
export function typeless(base: object, options: { nullable: boolean }): Stated {
  return deriveObject(base, options);
}

/** Makes an object fit for a discriminated union, by narrowing one property to the values that pick it. */
export function variant(base: object, key: string, values: [string, ...string[]]): Stated {
  return deriveObject(base, {}, (shape) => {
    const declared = own(shape, key);
    const tag: object = values.length > 1 ? zodEnum(stated<never>(values)) : literal(values[0]);
    return { [key]: declared ? withCheck(tag, matches(declared)) : tag };
  });
}
