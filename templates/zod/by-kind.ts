// Finds a schema by apiVersion and kind.

import * as z from "zod";
import { matches, oneOf } from "./combinators.js";
import { isObject } from "./json.js";
import { stated } from "./schema.js";
import { dispatched } from "./values.js";
import type { Schema } from "./zod.js";

/** The schema of a kind, or one that was derived from it. */
export interface KindSchema {
  readonly _output: { apiVersion: string; kind: string };
  readonly _input: unknown;
  readonly shape: { apiVersion: { value: string }; kind: { value: string } };
}

/** A schema for an object of any of several kinds. */
export type ByKind<S extends KindSchema> = Schema<S["_output"], S["_input"]> & {
  /** Gives the schema of one kind, or undefined for a kind that is not among them. */
  schemaFor(apiVersion: string, kind: string): Schema<S["_output"], S["_input"]> | undefined;
};

/** Gives a schema that parses each object with the schema for its apiVersion and kind. Of two for one kind, the later counts. */
export function byKind<S extends readonly KindSchema[]>(...schemas: S): ByKind<S[number]> {
  const versions = new Map<unknown, Map<unknown, KindSchema>>();
  for (const schema of schemas) {
    const { apiVersion, kind } = schema.shape;
    versions.set(apiVersion.value, (versions.get(apiVersion.value) ?? new Map()).set(kind.value, schema));
  }
  const schemaFor = (apiVersion: unknown, kind: unknown): KindSchema | undefined => versions.get(apiVersion)?.get(kind);
  const choose = (value: unknown): object => {
    const { apiVersion, kind } = isObject(value) ? value : { apiVersion: undefined, kind: undefined };
    const kinds = versions.get(apiVersion);
    // An unknown kind gets a schema that is sure to refuse it, and whose issue lists the choices.
    return kinds?.get(kind) ?? z.object({ [kinds ? "kind" : "apiVersion"]: z.enum(stated<[string]>([...(kinds ?? versions).keys()])) });
  };
  const all = [...versions.values()].flatMap((kinds) => [...kinds.values()]);
  return stated(Object.assign(dispatched(choose, oneOf(...all.map(matches)).state), { schemaFor }));
}
