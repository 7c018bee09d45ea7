// What generated schemas need beyond Zod itself. They import it as `k`.

export * from "./checks.js";
export * from "./combinators.js";
export * from "./metadata.js";
export * from "./objects.js";
export * from "./values.js";
export { integer, withDefault } from "./zod.js";
export type { Defaulted, MapSchema, ObjectSchema, Schema, SchemaOf } from "./zod.js";
