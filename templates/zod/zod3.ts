// Written for zod.major=3.

// All that depends on the version of Zod.

import * as z from "zod";
import type { Check, Issue } from "./issues.js";
import { isObject, once } from "./json.js";
import { admits, finish, prepare, type Fields, type Layout, type Policy } from "./policy.js";
import { stated } from "./schema.js";

/** A schema that takes an In and gives an Out. */
export type Schema<Out, In = Out> = z.ZodType<Out, z.ZodTypeDef, In>;

/** The class of Zod that a generated schema has, which follows from its types. */
export type SchemaOf<Out, In = Out> = unknown extends Out
  ? Schema<Out, In>
  : null extends Out
    ? [Out] extends [null] ? Schema<Out, In> : z.ZodNullable<Known<NonNull<Exclude<Out, null>, Exclude<In, null>>>>
    : NonNull<Out, In>;

/** Changes no type, and spares the compiler from proving that each branch of one is a schema. */
type Known<S> = [S] extends [infer Same extends z.ZodTypeAny] ? Same : never;

// This compares by identity, as the members of a union of objects may be assignable to each other.
type IsUnion<T, Whole = T> = T extends unknown
  ? (<G>() => G extends T ? 1 : 2) extends <G>() => G extends Whole ? 1 : 2 ? false : true
  : never;

type NonNull<Out, In> = [Out] extends [never]
  ? Schema<Out, In>
  : [Out] extends [string]
    ? string extends Out ? z.ZodString : true extends IsUnion<Out> ? z.ZodEnum<[Out, ...Out[]]> : z.ZodLiteral<Out>
    : [Out] extends [boolean]
      ? boolean extends Out ? z.ZodBoolean : z.ZodLiteral<Out>
      : true extends IsUnion<Out>
        ? Schema<Out, In>
        : [Out] extends [number]
          ? number extends Out ? z.ZodNumber : z.ZodLiteral<Out>
          : Container<Out, In>;

type Container<Out, In> = [Out, In] extends [(infer Item)[], (infer Written)[]]
  ? "0" extends keyof Out ? Schema<Out, In> : z.ZodArray<Known<SchemaOf<Item, Written>>>
  : keyof Shape<Out, In> extends never
    ? [Out[keyof Out]] extends [never] ? ObjectSchema<Out, In> : MapSchema<Out, In>
    : ObjectSchema<Out, In>;

/** The schema of a map. */
export interface MapSchema<Out, In = Out> extends z.ZodType<Out, z.ZodTypeDef, In> {
  readonly valueSchema: SchemaOf<Out[string & keyof Out], In[string & keyof In]>;
  readonly element: this["valueSchema"];
}

/** A field with a default, which can be unwrapped as an optional one can. */
export interface Defaulted<S extends z.ZodTypeAny> extends z.ZodDefault<S> {
  unwrap(): S;
}

// The type of a key such as toString also takes the function that every object inherits.
type Given<T> = Exclude<T[keyof T], undefined | Function>;
type Field<Out, In> = Known<SchemaOf<Given<Out>, Given<In>>>;
type Wrapped<Out, In> = Out extends Required<Out>
  ? In extends Required<In> ? Field<Out, In> : Defaulted<Field<Out, In>>
  : z.ZodOptional<Field<Out, In>>;
type Shape<Out, In> = { [K in keyof Out as string extends K ? never : K]-?: Known<Wrapped<Pick<Out, K>, Pick<In, K & keyof In>>> };

/** A Zod object whose types are stated, which keeps their JSDoc and spares the compiler from inferring them. */
export type ObjectSchema<Out, In = Out> =
  z.ZodObject<Shape<Out, In>, string extends keyof Out ? "passthrough" : "strip", z.ZodTypeAny, Out, In>;

/** Gives an issue the fields that Zod 3 has for it, with which its error map words the message. */
function toZod({ standard, message, path, params }: Issue): object {
  const { code, origin, input, expected, values, format, divisor, ...limit } = standard ?? {};
  const issue = { path, params };
  if (code === "too_small" || code === "too_big") return { ...issue, code, type: origin, ...limit };
  if (code === "invalid_type") return { ...issue, code, expected, received: z.getParsedType(input) };
  if (code === "invalid_value") return { ...issue, code: "invalid_enum_value", options: values, received: input };
  if (code === "invalid_format") return { ...issue, code: "invalid_string", validation: format };
  if (code === "not_multiple_of") return { ...issue, code, multipleOf: divisor };
  return { ...issue, code: "custom", message };
}

function refine(schema: z.ZodTypeAny, check: Check): z.ZodTypeAny {
  return schema.superRefine((value, context) => check.run(value, { addIssue: (issue) => context.addIssue(stated(toZod(issue))) }));
}

/** Copies a schema, with another parser. A refinement would do the same, but has none of the methods of its class. */
function withParser(schema: z.ZodTypeAny, parser: (schema: z.ZodTypeAny) => z.ZodTypeAny): z.ZodTypeAny {
  const copy: z.ZodTypeAny = Reflect.construct(schema.constructor, [schema._def]);
  const delegate = parser(schema);
  copy._parse = (input) => delegate._parse(input);
  // Every method that gives a schema of the same class is one of these, or calls one.
  for (const name of ["_addCheck", "setLimit", "min", "max", "length", "trim", "toLowerCase", "toUpperCase", "describe"]) {
    const method: unknown = Reflect.get(schema, name);
    if (typeof method === "function") Reflect.set(copy, name, (...args: unknown[]) => withParser(method.apply(schema, args), parser));
  }
  return copy;
}

/** Gives a schema of the same class, with one more check. */
export function withCheck(schema: object, check: Check): Schema<unknown> {
  if (!(schema instanceof PolicyObject)) return withParser(stated(schema), (unchecked) => refine(unchecked, check));
  const definition = schema._def as Definition;
  return construct({ ...definition, checks: [...definition.checks, check] });
}

/** Gives a copy of a schema, which changes each value before it parses it. */
export function preceded(schema: object, change: (value: unknown) => unknown): Schema<unknown> {
  return withParser(stated(schema), (next) => z.preprocess(change, next));
}

type AnyObject = z.ZodObject<z.ZodRawShape>;

type Definition = z.ZodObjectDef & { policy: Policy; checks: Check[] };

// A refined Zod 3 object is no longer an object, so this one runs its own checks.
class PolicyObject extends z.ZodObject<z.ZodRawShape> {
  private readonly layout = once((): Layout => {
    const { policy, catchall, unknownKeys } = this._def as Definition;
    const kept = unknownKeys === "passthrough" ? z.unknown() : undefined;
    return { policy, shape: this.shape, rest: catchall instanceof z.ZodNever ? kept : catchall };
  });

  private readonly refined = once((): z.ZodTypeAny => {
    const definition = this._def as Definition;
    return definition.checks.reduce(refine, construct({ ...definition, checks: [] }));
  });

  get valueSchema(): z.ZodTypeAny | undefined {
    const { policy, catchall } = this._def as Definition;
    return policy.isMap ? catchall : undefined;
  }

  get element(): z.ZodTypeAny | undefined {
    return this.valueSchema;
  }

  override _parse(input: z.ParseInput): z.ParseReturnType<this["_output"]> {
    const { policy, checks } = this._def as Definition;
    if (checks.length > 0) return this.refined()._parse(input);
    const data: unknown = input.data;
    if (!isObject(data)) return admits(policy, data) ? z.OK(input.data) : super._parse(input);
    const prepared = prepare(data, this.layout());
    const complete = (result: z.SyncParseReturnType): z.SyncParseReturnType =>
      result.status === "aborted" ? result : { status: result.status, value: finish(result.value, data, prepared, this.layout()).value };
    const result = super._parse({ data: prepared, path: input.path, parent: input.parent });
    return result instanceof Promise ? result.then(complete) : complete(result);
  }
}

// Zod builds what these methods return with its own class. As in Zod 4, checks survive unless fields are taken away.
for (const method of ["catchall", "extend", "merge", "omit", "partial", "passthrough", "pick", "required", "strict", "strip"] as const) {
  const original = stated<(...args: unknown[]) => AnyObject>(z.ZodObject.prototype[method]);
  const keepsChecks = method !== "omit" && method !== "partial" && method !== "pick";
  Object.assign(PolicyObject.prototype, {
    [method](this: AnyObject, ...args: unknown[]): AnyObject {
      const { policy, checks } = this._def as Definition;
      return construct({ ...original.apply(this, args)._def, policy, checks: keepsChecks ? checks : [] });
    },
  });
}

function construct(definition: Definition): AnyObject {
  return new PolicyObject({ ...definition, shape: once(definition.shape) } as Definition);
}

/** Makes an object whose fields are built on first use. `rest` says what becomes of other members. */
export function createObject(fields: () => Fields, rest: "prune" | "refuse" | "keep" | object, policy: Policy): Schema<unknown> {
  return construct({
    typeName: z.ZodFirstPartyTypeKind.ZodObject,
    shape: stated(fields),
    unknownKeys: rest === "refuse" ? "strict" : rest === "keep" ? "passthrough" : "strip",
    catchall: typeof rest === "string" ? z.never() : stated(rest),
    policy,
    checks: [],
  });
}

/** Gives an object like another, with its policy and some fields changed. */
export function deriveObject(base: object, policy: Policy, change?: (shape: Fields) => Fields): Schema<unknown> {
  const definition = stated<{ _def: Definition }>(base)._def;
  return construct({
    ...definition,
    shape: () => stated({ ...definition.shape(), ...change?.(definition.shape()) }),
    policy: { ...definition.policy, ...policy },
  });
}

class DefaultedField extends z.ZodDefault<z.ZodTypeAny> {
  unwrap(): z.ZodTypeAny {
    return this.removeDefault();
  }
}

/** Gives a field a default, which is parsed like any other value. A function makes it anew for each result. */
export function withDefault(schema: object, fallback: unknown): Schema<unknown> {
  return new DefaultedField(stated<z.ZodTypeAny>(schema).default(fallback)._def);
}

/** A whole number of any size. */
export function integer(): z.ZodNumber {
  return z.number().int();
}

/** A union of simple types. Zod's error map words a mismatch as it does for one type. */
export function typeUnion(expected: string, options: object[]): Schema<unknown> {
  const errorMap: z.ZodErrorMap = ({ path }, context) =>
    z.getErrorMap()({ code: "invalid_type", expected: stated(expected), received: z.getParsedType(context.data), path }, context);
  return z.union(stated<[z.ZodTypeAny, z.ZodTypeAny]>(options), { errorMap });
}
