// The schemas other than objects that Zod lacks.

import * as z from "zod";
import { nonNull } from "./checks.js";
import { allOf, items, matches, oneOf, otherItems, prefixItems } from "./combinators.js";
import { keyword, type Check } from "./issues.js";
import { entries, isArray, isObject, isPresent, once } from "./json.js";
import { handlesNull } from "./policy.js";
import { integer, type Schema } from "./zod.js";

type Same<S extends z.ZodTypeAny> = Schema<z.output<S>, z.input<S>>;

/** Builds a schema in one call, which a bundler can drop if the schema goes unused. */
export function define<S>(build: () => S): S {
  return build();
}

/** Like {@link define}, with the type that the constant's annotation states. */
export function typed<S>(build: () => object): S {
  return build() as S;
}

/** Like {@link typed}, but builds the schema on first use, so that it can refer to itself. */
export function lazy<S>(build: () => object): S {
  return z.lazy(once(build) as () => z.ZodTypeAny) as S;
}

export function int32(): z.ZodNumber {
  return integer().min(-(2 ** 31)).max(2 ** 31 - 1);
}

export function int64(): z.ZodNumber {
  // The largest int64 is 2^63 - 1, which JavaScript reads as 2^63.
  return integer().min(-(2 ** 63)).max(2 ** 63);
}

export function intOrString(): Schema<number | string> {
  return z.union([int64(), z.string()], { message: "must be an integer or a string" });
}

/** Any value but null. */
export function anyValue(): Schema<unknown> {
  return z.any().refine(isPresent, "must be set, and not to null");
}

/** Any value but null, where the API server knows no field: every object in it is emptied. */
export function prunedValue(): Schema<unknown> {
  const prune = (value: unknown): unknown => (isArray(value) ? value.map(prune) : isObject(value) ? {} : value);
  return anyValue().transform(prune);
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
export function objectOrList(object: z.ZodTypeAny, list: z.ZodTypeAny): Schema<unknown> {
  return anyValue().transform((value, context): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const result = (isArray(value) ? list : object).safeParse(value);
    for (const issue of result.error?.issues ?? []) context.addIssue({ ...issue });
    return result.data;
  });
}

/** A schema without its null. */
export function notNull<S extends z.ZodTypeAny>(schema: S): Schema<z.output<S> & {}, z.input<S> & {}> {
  return anyValue().pipe(schema) as never;
}

/** For an enum that is nullable: the API server keeps a null there, and then finds that it is not a member. */
export function refuseNull<S extends z.ZodTypeAny>(schema: S): Same<S> {
  return handlesNull(z.lazy(() => schema)) as never;
}

/** For a list item or a map value with a default, which takes the place of a null. */
export function nullAs<S extends z.ZodTypeAny>(schema: S, fallback: () => unknown): Same<S> {
  return handlesNull(z.preprocess((value) => value ?? fallback(), schema)) as never;
}

/** A value that exactly one of the schemas takes. */
export function exclusiveUnion<S extends z.ZodTypeAny[]>(options: S): Same<S[number]> {
  return anyValue().superRefine(oneOf(...options.map((option) => matches(option)))) as never;
}

type Outputs<S extends z.ZodTypeAny[]> = { [I in keyof S]?: z.output<S[I]> };
type Rest<S extends z.ZodTypeAny> = [z.output<S>] extends [never] ? [] : z.output<S>[];

/** A tuple that may end before its prefix does. */
export function partialTuple<P extends z.ZodTypeAny[], R extends z.ZodTypeAny>(prefix: [...P], rest: R): Schema<[...Outputs<P>, ...Rest<R>]> {
  const item = (schema: z.ZodTypeAny): Check => (schema.safeParse(null).success ? matches(schema) : allOf(nonNull(), matches(schema)));
  const tail = otherItems((index) => index < prefix.length, item(rest));
  return z.array(z.unknown()).superRefine(prefixItems(...prefix.map(item))).superRefine(tail) as never;
}
