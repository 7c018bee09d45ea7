// All that depends on the version of Zod: this is for Zod 4.

import * as z from "zod";
import type { Check } from "./issues.js";
import { isObject, once } from "./json.js";
import { finish, prepare, type Layout, type Policy } from "./policy.js";
import { stated, type AnySchema } from "./schema.js";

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

export type Fields = Layout["shape"];

interface Definition {
  type: "object";
  shape: Fields;
  catchall: AnySchema | undefined;
  checks: unknown[];
  policy: Policy;
}

interface Payload {
  value: unknown;
  issues: unknown[];
}

/** What is used here of a Zod object, by the interface that Zod offers to libraries. */
interface Instance extends AnySchema {
  _zod: { def: Definition; parse(payload: Payload, context: unknown): Payload | Promise<Payload> };
  superRefine(check: Check): Instance;
}

function initialize(object: Instance, definition: Definition): void {
  stated<{ init: typeof initialize }>(z.ZodObject).init(object, definition);
  const parse = object._zod.parse;
  const layout = once((): Layout => {
    const { policy, shape, catchall } = definition;
    return { policy, shape, rest: catchall instanceof stated<Function>(z.ZodNever) ? undefined : catchall };
  });
  object._zod.parse = (payload, context) => {
    const input = payload.value;
    if (!isObject(input)) return definition.policy.admits?.(input) ? payload : parse(payload, context);
    const prepared = (payload.value = prepare(input, layout()));
    const complete = (result: Payload): Payload => {
      const { value, issues } = finish(result.value, input, prepared, layout());
      result.value = value;
      result.issues.push(...issues);
      return result;
    };
    const result = parse(payload, context);
    return result instanceof Promise ? result.then(complete) : complete(result);
  };
}

// Zod builds the results of pick, extend and the like with the same constructor, so they keep the policy.
const PolicyObject = /* @__PURE__ */ z.core.$constructor<Instance, Definition>("PolicyObject", initialize);

function construct(fields: () => Fields, rest: Omit<Definition, "type" | "shape">): Instance {
  const shape = once(fields);
  return new PolicyObject({
    ...rest,
    type: "object",
    // It stays a getter, which also keeps zod/compile from replacing the parser with one that knows no policy.
    get shape() {
      return shape();
    },
  });
}

/** Makes an object whose fields are built on first use. `rest` says what becomes of other members. */
export function createObject(fields: () => Fields, rest: "prune" | "refuse" | "keep" | AnySchema, policy: Policy): AnySchema {
  let catchall: AnySchema | undefined = typeof rest === "string" ? undefined : rest;
  if (rest === "refuse") catchall = z.never();
  if (rest === "keep") catchall = z.unknown();
  return construct(fields, { catchall, checks: [], policy });
}

/** Gives an object like another, with the fields and the policy changed, and with one more check. */
export function deriveObject(base: object, change: { fields?: (shape: Fields) => Fields; policy?: Policy; check?: Check }): AnySchema {
  const definition = stated<Instance>(base)._zod.def;
  const { catchall, checks, policy } = definition;
  const fields = (): Fields => ({ ...definition.shape, ...change.fields?.(definition.shape) });
  const derived = construct(fields, { catchall, checks, policy: { ...policy, ...change.policy } });
  return change.check ? derived.superRefine(change.check) : derived;
}

/** Gives a field a default, which is made anew for each result and then parsed like any other value. */
export function withDefault<S extends AnySchema>(schema: S, make: () => unknown): z.ZodPrefault<Schema<S["_output"], S["_input"]>> {
  return stated(stated<Schema<unknown>>(schema).prefault(make));
}

/** A whole number of any size. */
export function integer(): z.ZodNumber {
  // Zod's own integers end at 2^53.
  return stated(z.number().refine(Number.isInteger, { message: "Invalid input: expected integer", abort: true }));
}
