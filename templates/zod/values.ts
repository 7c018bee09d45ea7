// The schemas other than objects that Zod lacks.

import * as z from "zod";
import { nonNull } from "./checks.js";
import { allOf, items, matches, oneOf, otherItems, prefixItems } from "./combinators.js";
import { issuesOf, keyword, type Check } from "./issues.js";
import { entries, isArray, isObject, isPresent, once, own } from "./json.js";
import { handlesNull } from "./policy.js";
import { parse, stated, type AnySchema } from "./schema.js";
import { integer, type Schema } from "./zod.js";

type Same<S extends AnySchema> = Schema<S["_output"], S["_input"]>;

/** Builds a schema in one call, which a bundler can drop if the schema goes unused. */
export function define<S>(build: () => S): S {
  return build();
}

/** Like {@link define}, with the type that the constant's annotation states. */
export function typed<S>(build: () => object): S {
  return stated(build());
}

/** Like {@link typed}, but builds the schema on first use, so that it can refer to itself. */
export function lazy<S>(build: () => object): S {
  return stated(z.lazy<never>(stated(once(build))));
}

export function int32(): z.ZodNumber {
  return integer().min(-(2 ** 31)).max(2 ** 31 - 1);
}

export function int64(): z.ZodNumber {
  // The largest int64 is 2^63 - 1, which JavaScript reads as 2^63.
  return integer().min(-(2 ** 63)).max(2 ** 63);
}

export function intOrString(): Schema<number | string> {
  return stated(z.union([int64(), z.string()], { message: "must be an integer or a string" }));
}

/** Any value but null. */
export function anyValue(): Schema<unknown> {
  return stated(z.any().refine((value): boolean => isPresent(value), "must be set, and not to null"));
}

/** Any value but null, where the API server knows no field: every object in it is emptied. */
export function prunedValue(): Schema<unknown> {
  const prune = (value: unknown): unknown => (isArray(value) ? value.map(prune) : isObject(value) ? {} : value);
  return stated(anyValue().transform(prune));
}

/** Like {@link prunedValue}, but refuses the fields. */
export function strictValue(): Schema<unknown> {
  const noFields = keyword("properties", isObject, (object, report) => {
    for (const [key] of entries(object)) report("unknown field", key);
  });
  const check: Check = allOf(noFields, items((item, context) => check(item, context)));
  return anyValue().superRefine(check);
}

/** Any value but null. An object is parsed by one schema, and a list by another. */
export function objectOrList(object: AnySchema, list: AnySchema): Schema<unknown> {
  const dispatching = anyValue().transform((value, context): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const { data, issues } = parse(isArray(value) ? list : object, value);
    for (const issue of issues) context.addIssue(stated({ ...issue }));
    return data;
  });
  return stated(dispatching);
}

/** A schema without its null. */
export function notNull<S extends AnySchema>(schema: S): Schema<S["_output"] & {}, S["_input"] & {}> {
  return stated(anyValue().pipe<never>(stated<never>(schema)));
}

/** For an enum that is nullable: the API server keeps a null there, and then finds that it is not a member. */
export function refuseNull<S extends AnySchema>(schema: S): Same<S> {
  return stated(handlesNull(lazy<object>(() => schema)));
}

/** For a list item or a map value with a default, which takes the place of a null. */
export function nullAs<S extends AnySchema>(schema: S, fallback: () => unknown): Same<S> {
  return stated(handlesNull(z.preprocess((value) => value ?? fallback(), stated<never>(schema))));
}

/** A value that exactly one of the schemas takes. */
export function exclusiveUnion<S extends AnySchema[]>(options: S): Same<S[number]> {
  return stated(anyValue().superRefine(oneOf(...options.map(matches))));
}

/**
 * A union in which a property names the variant, although the variants' schemas do not say so. A value that its named
 * variant takes is valid, and so is any other that the keyword takes. Issues are those of the named variant.
 */
export function taggedUnion<S extends AnySchema[]>(
  combinator: (...alternatives: Check[]) => Check,
  options: S,
  key: string,
  tags: string[][],
): Same<S[number]> {
  const alternatives = options.map(matches);
  const check: Check = (value, context) => {
    const tag = isObject(value) ? own(value, key) : undefined;
    const named = alternatives[tags.findIndex((values) => values.some((text) => text === tag))];
    const issues = named && issuesOf(named, value);
    if (issues?.length === 0) return;
    const others = issuesOf(combinator(...alternatives.filter((alternative) => alternative !== named)), value);
    for (const issue of others.length > 0 ? (issues ?? others) : []) context.addIssue(issue);
  };
  return stated(anyValue().superRefine(check));
}

type Outputs<S extends AnySchema[]> = { [I in keyof S]?: S[I]["_output"] };
type Rest<S extends AnySchema> = [S["_output"]] extends [never] ? [] : S["_output"][];

/** A tuple that may end before its prefix does. */
export function partialTuple<P extends AnySchema[], R extends AnySchema>(
  prefix: [...P],
  rest: R,
): Schema<[...Outputs<P>, ...Rest<R>]> {
  const item = (schema: AnySchema): Check =>
    parse(schema, null).issues.length === 0 ? matches(schema) : allOf(nonNull(), matches(schema));
  const tail = otherItems((index) => index < prefix.length, item(rest));
  return stated(z.array(z.unknown()).superRefine(allOf(prefixItems(...prefix.map(item)), tail)));
}
