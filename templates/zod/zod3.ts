// All that depends on the version of Zod: this is for Zod 3.

import * as z from "zod";
import type { Check } from "./issues.js";
import { isObject, once } from "./json.js";
import { finish, prepare, type Layout, type Policy } from "./policy.js";
import { stated, type AnySchema } from "./schema.js";

/** A schema that takes an In and gives an Out. */
export type Schema<Out, In = Out> = z.ZodType<Out, z.ZodTypeDef, In>;

type Field<Out, In> = Schema<Exclude<Out[keyof Out], undefined>, Exclude<In[keyof In], undefined>>;
type Wrapped<Out, In> = Out extends Required<Out>
  ? In extends Required<In> ? Field<Out, In> : z.ZodDefault<Field<Out, In>>
  : z.ZodOptional<Field<Out, In>>;
type Shape<Out, In> = { [K in keyof Out as string extends K ? never : K]-?: Wrapped<Pick<Out, K>, Pick<In, K & keyof In>> };

/** A Zod object whose types are stated, which keeps their JSDoc and spares the compiler from inferring them. */
export type ObjectSchema<Out, In = Out> =
  z.ZodObject<Shape<Out, In>, string extends keyof Out ? "passthrough" : "strip", z.ZodTypeAny, Out, In>;

type AnyObject = z.ZodObject<z.ZodRawShape>;
export type Fields = Layout["shape"];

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
    return definition.checks.reduce<z.ZodTypeAny>((schema, check) => schema.superRefine(check), construct({ ...definition, checks: [] }));
  });

  override _parse(input: z.ParseInput): z.ParseReturnType<this["_output"]> {
    const { policy, checks } = this._def as Definition;
    if (checks.length > 0) return this.refined()._parse(input);
    const data: unknown = input.data;
    if (!isObject(data)) return policy.admits?.(data) ? z.OK(input.data) : super._parse(input);
    const prepared = prepare(data, this.layout());
    const complete = (result: z.SyncParseReturnType): z.SyncParseReturnType =>
      result.status === "aborted" ? result : { status: result.status, value: finish(result.value, data, prepared, this.layout()).value };
    const result = super._parse({ data: prepared, path: input.path, parent: input.parent });
    return result instanceof Promise ? result.then(complete) : complete(result);
  }
}

// Zod builds what these methods return with its own class. As in Zod 4, checks survive unless fields are taken away.
for (const method of ["catchall", "extend", "merge", "omit", "partial", "passthrough", "pick", "required", "strict", "strip"] as const) {
  const original = z.ZodObject.prototype[method] as (...args: unknown[]) => AnyObject;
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
export function createObject(fields: () => Fields, rest: "prune" | "refuse" | "keep" | AnySchema, policy: Policy): AnySchema {
  return construct({
    typeName: z.ZodFirstPartyTypeKind.ZodObject,
    shape: stated(fields),
    unknownKeys: rest === "refuse" ? "strict" : rest === "keep" ? "passthrough" : "strip",
    catchall: typeof rest === "string" ? z.never() : stated(rest),
    policy,
    checks: [],
  });
}

/** Gives an object like another, with the fields and the policy changed, and with one more check. */
export function deriveObject(base: object, change: { fields?: (shape: Fields) => Fields; policy?: Policy; check?: Check }): AnySchema {
  const definition = stated<{ _def: Definition }>(base)._def;
  return construct({
    ...definition,
    shape: () => stated({ ...definition.shape(), ...change.fields?.(definition.shape()) }),
    policy: { ...definition.policy, ...change.policy },
    checks: change.check ? [...definition.checks, change.check] : definition.checks,
  });
}

/** Gives a field a default, which is made anew for each result and then parsed like any other value. */
export function withDefault<S extends AnySchema>(schema: S, make: () => unknown): z.ZodDefault<Schema<S["_output"], S["_input"]>> {
  return stated(stated<Schema<unknown>>(schema).default(make));
}

/** A whole number of any size. */
export function integer(): z.ZodNumber {
  return z.number().int();
}
