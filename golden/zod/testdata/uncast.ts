// The builders that take their type from an annotation, declared here to infer it instead.

import type * as z from "zod";

type Builder = <Shape extends z.ZodRawShape>(fields: () => Shape, options?: object) => z.ZodObject<Shape>;

export declare const object: Builder, strictObject: Builder, looseObject: Builder, openObject: Builder, closedObject: Builder;
export declare const typed: <S>(build: () => S) => S, lazy: typeof typed;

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
