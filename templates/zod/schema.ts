// Comparing two of Zod's own types costs the compiler more than checking a large CRD does. So these helpers take any
// object for a schema, and generated constants state their types instead of having them inferred.

/** What the types of a schema are read from. */
export interface AnySchema {
  readonly _output: unknown;
  readonly _input: unknown;
}

/** A schema that has the type which its context states, such as that of the constant which it is assigned to. */
export type Stated = any;

/** An issue of any code, with whatever else that code has. */
export type SchemaIssue = { message: string; path: (string | number)[] };

interface Parser {
  safeParse(value: unknown): { data?: unknown; error?: { issues: SchemaIssue[] } };
}

/** Gives a schema the type that its context asks for. */
export function stated<T>(schema: unknown): T {
  return schema as T;
}

export function parse(schema: object, value: unknown): { data: unknown; issues: SchemaIssue[] } {
  const { data, error } = stated<Parser>(schema).safeParse(value);
  return { data, issues: error?.issues ?? [] };
}
