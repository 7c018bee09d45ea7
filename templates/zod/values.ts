// The schemas other than objects that Zod lacks, or whose types are costly to infer.

import * as z from "zod";
import { nonNull } from "./checks.js";
import { allOf, anyOf, deferred, matches, oneOf, prefixItems } from "./combinators.js";
import { inside, issuesOf, keyword, type Check, type Context } from "./issues.js";
import { entries, isArray, isObject, isPresent, once, own } from "./json.js";
import { handlesNull } from "./policy.js";
import { parse, stated, type Stated } from "./schema.js";
import { integer, preceded, typeUnion, withCheck, type Schema } from "./zod.js";

/** Builds a schema in one call, which a bundler can drop if the schema goes unused. */
export function define<S>(build: () => S): S {
  return build();
}

/** Like `define`, with the type that the constant's annotation states. */
export function typed(build: () => object): Stated {
  return build();
}

/** Like `typed`, but builds the schema on first use, so that it can refer to itself. */
export function lazy(build: () => object): Stated {
  return z.lazy<never>(stated(once(build)));
}

/** Adds checks to a schema, which keeps its class. */
export function checked<S extends object>(schema: S, ...checks: Check[]): S {
  return stated(withCheck(schema, allOf(...checks)));
}

export function optional(schema: object): Schema<unknown> {
  return stated(z.optional(stated<never>(schema)));
}

export function array(items: object): z.ZodArray<never> {
  return stated(z.array(stated<never>(items)));
}

export function int32(): z.ZodNumber {
  return integer().min(-(2 ** 31)).max(2 ** 31 - 1);
}

export function int64(): z.ZodNumber {
  // The largest int64 is 2^63 - 1, which JavaScript reads as 2^63.
  return integer().min(-(2 ** 63)).max(2 ** 63);
}

export function intOrString(): Schema<unknown> {
  return typeUnion("int | string", [int64(), z.string()]);
}

/** Any value but null. */
export function anyValue(): Schema<unknown> {
  return stated(z.any().refine((value): boolean => isPresent(value), "must be set, and not to null"));
}

/** Any value but null, changed. It ends in a schema because z.toJSONSchema throws at a transform. */
function changed(change: (value: unknown, context: { addIssue(issue: never): void }) => unknown): Schema<unknown> {
  return stated(anyValue().transform(change).pipe<never>(stated<never>(z.any())));
}

/** Any value but null, where the API server knows no field: every object in it is emptied. */
export function prunedValue(): Schema<unknown> {
  const prune = (value: unknown): unknown => (isArray(value) ? value.map(prune) : isObject(value) ? {} : value);
  return changed(prune);
}

/** Like `prunedValue`, but refuses the fields. */
export function strictValue(): Schema<unknown> {
  const noFields = keyword("properties", isObject, (object, report) => entries(object).forEach(([key]) => report("unknown field", key)));
  const run = (value: unknown, context: Context): void =>
    isArray(value) ? value.forEach((item, index) => run(item, inside(context, index))) : noFields.run(value, context);
  return withCheck(anyValue(), { run, state: () => ({ maxProperties: 0 }) });
}

/** Any value but null, parsed by the schema that `choose` gives for it, if it gives one. */
export function dispatched(choose: (value: unknown) => object | undefined, state: Check["state"]): Schema<unknown> {
  const dispatching = changed((value, context) => {
    const schema = choose(value);
    if (schema === undefined) return value;
    const { data, issues } = parse(schema, value);
    for (const issue of issues) context.addIssue(stated<never>({ ...issue, fatal: true }));
    return data;
  });
  return withCheck(dispatching, { run() {}, state });
}

/** Any value but null. An object is parsed by one schema, and a list by another. */
export function objectOrList(object: object, list: object): Schema<unknown> {
  return dispatched(
    (value) => (isArray(value) ? list : isObject(value) ? object : undefined),
    (converter) => ({ anyOf: [converter.convert(object), converter.convert(list), { type: ["string", "number", "boolean"] }] }),
  );
}

/** A nullable schema without its null. */
export function notNull(schema: object): Stated {
  return stated<{ unwrap(): object }>(schema).unwrap();
}

/** For an enum that is nullable: the API server keeps a null there, and then finds that it is not a member. */
export function refuseNull(schema: object): Schema<unknown> {
  return handlesNull(preceded(schema, (value) => value));
}

/** For a list item or a map value with a default, which takes the place of a null. */
export function nullAs(schema: object, fallback: () => unknown): Schema<unknown> {
  return handlesNull(preceded(schema, (value) => value ?? fallback()));
}

/** A value that exactly one of the schemas takes. */
export function exclusiveUnion(options: object[]): Schema<unknown> {
  return withCheck(anyValue(), oneOf(...options.map(matches)));
}

/**
 * A union in which a property names the variant, although the variants' schemas do not say so. A value that its named
 * variant takes is valid, and so is any other that the keyword takes. Issues are those of the named variant.
 */
export function taggedUnion(combinator: (...alternatives: Check[]) => Check, options: object[], key: string, tags: string[][]): Schema<unknown> {
  const alternatives = options.map(matches);
  const run = (value: unknown, context: Context): void => {
    const tag = isObject(value) ? own(value, key) : undefined;
    const named = alternatives[tags.findIndex((values) => values.some((text) => text === tag))];
    const issues = named && issuesOf(named, value);
    if (issues?.length === 0) return;
    const others = issuesOf(combinator(...alternatives.filter((alternative) => alternative !== named)), value);
    for (const issue of others.length > 0 ? (issues ?? others) : []) context.addIssue(issue);
  };
  return withCheck(anyValue(), { run, state: anyOf(...alternatives).state });
}

/** A tuple that may end before its prefix does. */
export function partialTuple(prefix: object[], rest: object): Schema<unknown> {
  const item = (schema: object): Check => (parse(schema, null).issues.length === 0 ? matches(schema) : allOf(nonNull(), matches(schema)));
  return withCheck(array(z.unknown()), deferred(() => prefixItems(prefix.map(item), item(rest))));
}
