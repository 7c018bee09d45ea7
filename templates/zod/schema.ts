// A small view of a Zod schema. The first comparison of two of Zod's own types costs the compiler more than checking
// a large CRD does, so these helpers take an AnySchema, and state their types instead of having them compared.

export interface AnySchema {
  readonly _output: unknown;
  readonly _input: unknown;
}

/** An issue of any code, with whatever else that code has. */
export type SchemaIssue = { message: string; path: (string | number)[] };

interface Parser {
  safeParse(value: unknown): { data?: unknown; error?: { issues: SchemaIssue[] } };
}

/** Gives a schema the type that its context asks for. */
export function stated<T>(schema: unknown): T {
  return schema as T;
}

export function parse(schema: AnySchema, value: unknown): { data: unknown; issues: SchemaIssue[] } {
  const { data, error } = stated<Parser>(schema).safeParse(value);
  return { data, issues: error?.issues ?? [] };
}
