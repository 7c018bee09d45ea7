// All that depends on the version of Zod: this is for Zod 4.

import * as z from "zod";
import type { Check } from "./issues.js";
import { isObject, once } from "./json.js";
import { finish, prepare, type Layout, type Policy } from "./policy.js";

/** A schema that takes an In and gives an Out. */
export type Schema<Out, In = Out> = z.ZodType<Out, In>;

type Given<T, K> = Exclude<T[K & keyof T], undefined>;
type IsOptional<T, K> = Pick<T, K & keyof T> extends Required<Pick<T, K & keyof T>> ? false : true;

type Shape<Out, In> = {
  [K in keyof Out as string extends K ? never : K]-?: IsOptional<Out, K> extends true
    ? z.ZodOptional<Schema<Given<Out, K>, Given<In, K>>>
    : IsOptional<In, K> extends true
      ? z.ZodPrefault<Schema<Given<Out, K>, Given<In, K>>>
      : Schema<Given<Out, K>, Given<In, K>>;
};

type Inferred<Out, In> = z.ZodObject<Shape<Out, In>, string extends keyof Out ? z.core.$loose : z.core.$strip>;

interface Internals<Out, In> extends Omit<Inferred<Out, In>["_zod"], "output" | "input"> {
  output: Out;
  input: In;
}

/** A Zod object whose types are stated, which keeps their JSDoc and spares the compiler from inferring them. */
export interface ObjectSchema<Out, In = Out>
  extends z.ZodType<Out, In, Internals<Out, In>>, Omit<Inferred<Out, In>, keyof z.ZodType> {}

export type AnyObject = z.ZodObject;
export type Fields = Layout["shape"];

type Definition = z.core.$ZodObjectDef & { policy: Policy };

// Zod builds the results of pick, extend and the like with the same constructor, so they keep the policy.
const PolicyObject = /* @__PURE__ */ z.core.$constructor<z.ZodObject, Definition>("PolicyObject", (object, definition) => {
  const parent: z.core.$constructor<z.ZodObject> = z.ZodObject;
  parent.init(object, definition);
  const parse = object._zod.parse;
  const layout = once((): Layout => {
    const { policy, shape, catchall } = definition;
    return { policy, shape, rest: catchall?._zod.def.type === "never" ? undefined : catchall } as Layout;
  });
  object._zod.parse = (payload, context) => {
    const input = payload.value;
    if (!isObject(input)) return definition.policy.admits?.(input) ? payload : parse(payload, context);
    const prepared = (payload.value = prepare(input, layout()));
    const complete = (result: z.core.ParsePayload): z.core.ParsePayload => {
      const { value, issues } = finish(result.value, input, prepared, layout());
      result.value = value;
      result.issues.push(...(issues as z.core.$ZodRawIssue[]));
      return result;
    };
    const result = parse(payload, context);
    return result instanceof Promise ? result.then(complete) : complete(result);
  };
});

function construct(fields: () => Fields, rest: Omit<Definition, "type" | "shape">): AnyObject {
  const shape = once(fields);
  return new PolicyObject({
    ...rest,
    type: "object",
    get shape() {
      return shape();
    },
  });
}

/** Makes an object whose fields are built on first use. `rest` says what becomes of other members. */
export function createObject(fields: () => Fields, rest: "prune" | "refuse" | "keep" | z.ZodTypeAny, policy: Policy): AnyObject {
  const catchall = rest === "prune" ? undefined : rest === "refuse" ? z.never() : rest === "keep" ? z.unknown() : rest;
  return construct(fields, { catchall, policy });
}

/** Gives an object like another, with the fields and the policy changed, and with one more check. */
export function deriveObject(base: AnyObject, change: { fields?: () => Fields; policy?: Policy; check?: Check }): AnyObject {
  const { catchall, checks = [], policy } = base._zod.def as Definition;
  const fields = (): Fields => ({ ...base.shape, ...change.fields?.() });
  const derived = construct(fields, { catchall, checks, policy: { ...policy, ...change.policy } });
  return change.check ? derived.superRefine(change.check) : derived;
}

/** A whole number of any size. */
export function integer(): z.ZodNumber {
  // Zod's own integers end at 2^53.
  return z.number().refine(Number.isInteger, { message: "Invalid input: expected integer", abort: true });
}
