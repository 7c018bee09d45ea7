// Checks a manifest with its Zod schema.

import { toDotPath } from "zod/v4/core";
import type { Validator } from "./resource.js";

interface Schema {
  safeParse(value: unknown): { error?: { issues: { path: PropertyKey[]; message: string }[] } | undefined };
}

/** Gives the validator for a kind's schema. */
export function validator(schema: Schema): Validator {
  return (manifest) => (schema.safeParse(manifest).error?.issues ?? []).map(({ path, message }) => (path.length > 0 ? `${toDotPath(path)}: ${message}` : message));
}
