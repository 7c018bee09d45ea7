// Written for zod.major=4.

// All that depends on the version of Zod.

import * as z from "zod";
// Reaching it through z.core would keep all of Zod, with every locale, in a bundle.
import { $constructor } from "zod/v4/core";
import { addKeywords, keyword, type Check, type Converter, type Issue } from "./issues.js";
import { isNumber, isObject, once, type JsonObject } from "./json.js";
import { admits, finish, prepare, type Fields, type Layout, type Policy } from "./policy.js";
import { stated } from "./schema.js";

/** A schema that takes an In and gives an Out. */
export type Schema<Out, In = Out> = z.ZodType<Out, In>;

/** The class of Zod that a generated schema has, which follows from its types. */
export type SchemaOf<Out, In = Out> = unknown extends Out
  ? Schema<Out, In>
  : null extends Out
    ? [Out] extends [null] ? Schema<Out, In> : z.ZodNullable<Known<NonNull<Exclude<Out, null>, Exclude<In, null>>>>
    : NonNull<Out, In>;

/** Changes no type, and spares the compiler from proving that each branch of one is a schema. */
type Known<S> = [S] extends [infer Same extends z.core.$ZodType] ? Same : never;

// This compares by identity, as the members of a union of objects may be assignable to each other.
type IsUnion<T, Whole = T> = T extends unknown
  ? (<G>() => G extends T ? 1 : 2) extends <G>() => G extends Whole ? 1 : 2 ? false : true
  : never;

type NonNull<Out, In> = [Out] extends [never]
  ? Schema<Out, In>
  : [Out] extends [string]
    ? string extends Out ? z.ZodString : true extends IsUnion<Out> ? z.ZodEnum<{ [V in Out]: V }> : z.ZodLiteral<Out>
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
export interface MapSchema<Out, In = Out> extends z.ZodType<Out, In> {
  readonly valueType: SchemaOf<Out[string & keyof Out], In[string & keyof In]>;
}

/** A field with a default. */
export type Defaulted<S extends z.core.$ZodType> = z.ZodPrefault<S>;

// The type of a key such as toString also takes the function that every object inherits.
type Given<T, K> = Exclude<T[K & keyof T], undefined | Function>;
type IsOptional<T, K> = Pick<T, K & keyof T> extends Required<Pick<T, K & keyof T>> ? false : true;

type Field<Out, In, K> = Known<SchemaOf<Given<Out, K>, Given<In, K>>>;
type Wrapped<Out, In, K> = IsOptional<Out, K> extends true
  ? z.ZodOptional<Field<Out, In, K>>
  : IsOptional<In, K> extends true ? Defaulted<Field<Out, In, K>> : Field<Out, In, K>;
type Shape<Out, In> = { [K in keyof Out as string extends K ? never : K]-?: Known<Wrapped<Out, In, K>> };

type Inferred<Out, In> = z.ZodObject<Shape<Out, In>, string extends keyof Out ? z.core.$loose : z.core.$strip>;

interface Internals<Out, In> extends Omit<Inferred<Out, In>["_zod"], "output" | "input"> {
  output: Out;
  input: In;
}

/** A Zod object whose types are stated, which keeps their JSDoc and spares the compiler from inferring them. */
export interface ObjectSchema<Out, In = Out>
  extends z.ZodType<Out, In, Internals<Out, In>>, Omit<Inferred<Out, In>, keyof z.ZodType> {}

interface Definition {
  type: "object";
  shape: Fields;
  catchall: object | undefined;
  checks: object[];
  policy: Policy;
}

interface Payload {
  value: unknown;
  issues: unknown[];
}

/** What is used here of a Zod schema, by the interface that Zod offers to libraries. */
interface Instance {
  _zod: {
    def: Definition;
    deferred?: (() => void)[];
    parse(payload: Payload, context: unknown): Payload | Promise<Payload>;
    run(payload: Payload, context: unknown): Payload | Promise<Payload>;
    processJSONSchema?: (context: unknown, json: JsonObject, params: unknown) => void;
  };
  check(...checks: object[]): Instance;
  clone(): Instance;
  prefault(value: unknown): Instance;
}

/** Tells the checks of a generated schema from those that its user adds. */
const generatedChecks = /* @__PURE__ */ new WeakSet<object>();

/** Gives a schema of the same class, with one more check. */
export function withCheck(schema: object, check: Check): Schema<unknown> {
  const toZod = ({ standard, message, ...rest }: Issue): object => ({ ...(standard ?? { code: "custom", message }), ...rest });
  const added: { _zod: { onattach: unknown[] } } = z.superRefine((value, context) => {
    check.run(value, { addIssue: (issue) => context.addIssue(stated(toZod(issue))) });
  });
  // Zod attaches a check anew to each schema that is derived from this one, before that schema is complete.
  added._zod.onattach.push(({ _zod }: Instance) => (_zod.deferred ??= []).push(() => stateInJSONSchema(_zod, check)));
  generatedChecks.add(added);
  return stated(stated<Instance>(schema).check(added));
}

function stateInJSONSchema(internals: Instance["_zod"], check: Check): void {
  const process = internals.processJSONSchema;
  if (process === undefined) return;
  internals.processJSONSchema = (context, json, params) => {
    process(context, json, params);
    // Converting a list of the schema converts it within the same document, where cycles become references.
    const convert = (schema: object): JsonObject => {
      const list: JsonObject = {};
      stated<Instance>(z.array(stated<never>(schema)))._zod.processJSONSchema?.(context, list, params);
      return stated(list["items"]);
    };
    const converter: Converter = { convert, unstated: [] };
    addKeywords(json, check.state(converter));
    if (converter.unstated.length > 0) json["$comment"] = [json["$comment"] ?? "Zod also checks:", ...converter.unstated].join("\n- ");
  };
}

/** Gives a copy of a schema, which changes each value before it parses it. */
export function preceded(schema: object, change: (value: unknown) => unknown): Schema<unknown> {
  const copy = stated<Instance>(schema).clone();
  copy._zod.run = (payload, context) => {
    payload.value = change(payload.value);
    return stated<Instance>(schema)._zod.run(payload, context);
  };
  return stated(copy);
}

function initialize(object: Instance, definition: Definition): void {
  stated<{ init: typeof initialize }>(z.ZodObject).init(object, definition);
  const { policy, catchall, checks } = definition;
  const parse = object._zod.parse;
  const layout = once((): Layout => ({ policy, shape: definition.shape, rest: catchall instanceof stated<Function>(z.ZodNever) ? undefined : catchall }));
  object._zod.parse = (payload, context) => {
    const input = payload.value;
    if (!isObject(input)) return admits(policy, input) ? payload : parse(payload, context);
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
  if (policy.isMap) Object.assign(object, { valueType: catchall });
  if (checks.some((check) => generatedChecks.has(check))) allowDeriving(object, definition);
}

/** Zod's methods throw on an object with checks. Here the generated checks survive unless fields are taken away. */
function allowDeriving(object: Instance, definition: Definition): void {
  for (const method of ["extend", "merge", "pick", "omit", "partial", "exactPartial"]) {
    const derive = (...args: unknown[]): Instance => {
      const bare = new PolicyObject({ ...definition, checks: definition.checks.filter((check) => !generatedChecks.has(check)) });
      const derived: Instance = Reflect.get(bare, method).apply(bare, args);
      return method === "extend" || method === "merge" ? derived.check(...definition.checks.filter((check) => generatedChecks.has(check))) : derived;
    };
    Object.defineProperty(object, method, { value: derive, writable: true, configurable: true });
  }
}

// Zod builds the results of pick, extend and the like with the same constructor, so they keep the policy.
const PolicyObject = /* @__PURE__ */ $constructor<Instance, Definition>("PolicyObject", initialize);

function construct(fields: () => Fields, rest: Omit<Definition, "type" | "shape">): Schema<unknown> {
  const shape = once(fields);
  const object = new PolicyObject({
    ...rest,
    type: "object",
    // It stays a getter, which also keeps zod/compile from replacing the parser with one that knows no policy.
    get shape() {
      return shape();
    },
  });
  return stated(object);
}

/** Makes an object whose fields are built on first use. `rest` says what becomes of other members. */
export function createObject(fields: () => Fields, rest: "prune" | "refuse" | "keep" | object, policy: Policy): Schema<unknown> {
  let catchall = typeof rest === "string" ? undefined : rest;
  if (rest === "refuse") catchall = z.never();
  if (rest === "keep") catchall = z.unknown();
  return construct(fields, { catchall, checks: [], policy });
}

/** Gives an object like another, with its policy and some fields changed. */
export function deriveObject(base: object, policy: Policy, change?: (shape: Fields) => Fields): Schema<unknown> {
  const definition = stated<Instance>(base)._zod.def;
  const fields = (): Fields => ({ ...definition.shape, ...change?.(definition.shape) });
  return construct(fields, { catchall: definition.catchall, checks: definition.checks, policy: { ...definition.policy, ...policy } });
}

/** Gives a field a default, which is parsed like any other value. A function makes it anew for each result. */
export function withDefault(schema: object, fallback: unknown): Schema<unknown> {
  const state = (): JsonObject => ({ default: typeof fallback === "function" ? fallback() : fallback });
  return withCheck(stated<Instance>(schema).prefault(fallback), { run() {}, state });
}

/** A whole number of any size. Zod's own integers end at 2^53. */
export function integer(): z.ZodNumber {
  const standard = { code: "invalid_type", expected: "int", continue: false };
  const whole = keyword("type", isNumber, (n, report) => Number.isInteger(n) || report("must be an integer"), () => ({ type: "integer" }), standard);
  return stated(withCheck(z.number(), whole));
}

/** A union of simple types. Zod's locale words a mismatch as it does for one type. */
export function typeUnion(expected: string, options: object[]): Schema<unknown> {
  const error = (issue: object): unknown => {
    const { customError, localeError } = z.config();
    const wrongType = stated<never>({ ...issue, code: "invalid_type", expected });
    return customError?.(wrongType) ?? localeError?.(wrongType);
  };
  return stated(z.union(stated<never>(options), stated<never>({ error })));
}
