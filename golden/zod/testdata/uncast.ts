// The helpers that give no type of their own, declared here to infer it.

import type * as z from "zod";

type Any = { readonly _output: unknown; readonly _input: unknown };
type Of<Out, In = Out> = z.ZodType<Out, In>;
type Same<S extends Any> = Of<S["_output"], S["_input"]>;
type Builder = <Shape extends z.ZodRawShape>(fields: () => Shape, options?: object) => z.ZodObject<Shape>;
type Unchanged = <S>(schema: S, ...others: unknown[]) => S;
type MapOf = <S extends Any>(values: S) => Of<{ [key: string]: S["_output"] }, { [key: string]: S["_input"] }>;
type Tagged<T, Key extends string, Value> = T & { [K in Key]: Value };
type Outputs<S extends Any[]> = { [I in keyof S]?: S[I]["_output"] };

export declare const object: Builder, strictObject: Builder, looseObject: Builder, openObject: Builder, closedObject: Builder;
export declare const typed: <S>(build: () => S) => S, lazy: typeof typed;
export declare const refined: Unchanged, metadata: Unchanged, embeddedMetadata: Unchanged;
export declare const refuseNull: Unchanged, nullAs: Unchanged, typeless: Unchanged;
export declare const record: MapOf, openRecord: MapOf;
export declare const optional: typeof z.optional, array: typeof z.array;
export declare const intOrString: () => Of<number | string>;
export declare const withDefault: <S extends Any>(schema: S, fallback: unknown) => z.ZodPrefault<Same<S>>;
export declare const notNull: <S extends Any>(schema: S) => Of<S["_output"] & {}, S["_input"] & {}> & z.core.$ZodTypeDiscriminable;
export declare const exclusiveUnion: <S extends Any[]>(options: S) => Same<S[number]>;
export declare const taggedUnion: <S extends Any[]>(combinator: unknown, options: S, ...others: unknown[]) => Same<S[number]>;
export declare const partialTuple: <P extends Any[], R extends Any>(
  prefix: [...P],
  rest: R,
) => Of<[...Outputs<P>, ...([R["_output"]] extends [never] ? [] : R["_output"][])]>;
export declare const variant: <S extends Any, Key extends string, Value extends string>(
  base: S,
  key: Key,
  values: Value[],
) => Of<Tagged<S["_output"], Key, Value>, Tagged<S["_input"], Key, Value>> & z.core.$ZodTypeDiscriminable;

// Index signatures are not inferred above, and the type of an inherited key has the inherited member added.
type Fields<T> = T extends unknown[] | string | number | boolean | null
  ? T
  : string extends keyof T
    ? {} extends Required<Declared<T>> ? { values: T[string & keyof T] } : Declared<T>
    : Declared<T>;
type Declared<T> = { [K in keyof T as string extends K ? never : K extends keyof Object ? never : K]: T[K] };
type Equal<A, B> = [A, keyof A, B, keyof B] extends [B, keyof B, A, keyof A] ? true : { stated: A; inferred: B };

/** Is true for two schemas with the same input and output, and otherwise shows how they differ. */
export type Agree<Stated, Inferred> = Equal<Fields<z.output<Stated>>, Fields<z.output<Inferred>>> extends true
  ? Equal<Fields<z.input<Stated>>, Fields<z.input<Inferred>>>
  : Equal<Fields<z.output<Stated>>, Fields<z.output<Inferred>>>;
