// Uses the schemas of corners/input.yaml as a program would. This file must compile, and then run without an error.

import assert from "node:assert/strict";
import * as z from "zod";
import { CornerBaseSchema, CornerListsPortProtocolSchema, CornerRangeBaseSchema, CornerRangeSchema, CornerSchema } from "./gen/example.com/v1/index.js";
import type { Corner, CornerInput, CornerRange } from "./gen/example.com/v1/index.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
true satisfies Same<z.output<typeof CornerSchema>, Corner>;
true satisfies Same<z.input<typeof CornerSchema>, CornerInput>;

const head = { apiVersion: "example.com/v1", kind: "Corner", metadata: { name: "a" } } as const;

export const wrong: CornerInput[] = [
  // @ts-expect-error a value outside the enum
  { ...head, lists: { ports: [{ port: 80, protocol: "SCTP" }] } },
  // @ts-expect-error a misspelt field
  { ...head, range: { leest: 1 } },
  // @ts-expect-error a required field left out
  { ...head, lists: { ports: [{}] } },
  // @ts-expect-error another kind
  { ...head, kind: "Edge" },
  // @ts-expect-error a field in an object that has none
  { ...head, maps: { bare: { a: 1 } } },
];

// Fields with defaults may be left out, and so may those that every object inherits.
const input: CornerInput = { ...head, range: {}, keys: {}, defaults: {}, lists: { kept: [{ name: "a", other: 1 }] } };
const parsed: Corner = CornerSchema.parse(input);
const most: number | undefined = parsed.range?.most;
assert.equal(most, 9);
// @ts-expect-error a parsed value has its defaults
export const unparsed: CornerRange = {};

// No two results share a default, and none shares its metadata with the input.
const again = CornerSchema.parse(input);
assert.notEqual(again.defaults?.free, parsed.defaults?.free);
assert.notEqual(again.defaults?.list, parsed.defaults?.list);
assert.notEqual(parsed.metadata, input.metadata);

// An undefined member is an absent one.
assert.deepEqual(CornerSchema.parse({ ...head, choice: { size: undefined }, range: undefined }), { ...head, choice: { mode: "auto" } });

// A key named __proto__ is data.
const texts = CornerSchema.parse({ ...head, maps: JSON.parse('{"kept": {"__proto__": {"polluted": true}}}') }).maps?.kept;
assert.equal(Object.getPrototypeOf(texts), Object.prototype);
assert.deepEqual(Object.keys(texts ?? {}), ["__proto__"]);

function issues(schema: z.ZodTypeAny, value: unknown): string[] {
  return schema.safeParse(value).error?.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`) ?? [];
}
assert.deepEqual(issues(CornerSchema, { ...head, range: { least: 10 } }), ["range.most: must be at least 10"]);
assert.deepEqual(issues(CornerSchema, { ...head, range: { most: 100 } }), ["range: start small"]);
assert.deepEqual(issues(CornerSchema, { ...head, metadata: { name: "taken" } }), [": the name is taken"]);
assert.deepEqual(issues(CornerSchema, { ...head, lists: { ports: [{ port: 1 }, { port: 1 }] } }), [
  'lists.ports.1: duplicate value: {"port":1,"protocol":"TCP"}',
]);
// A rule does not run on a value of the wrong type.
assert.equal(issues(CornerRangeSchema, { least: "a" }).length, 1);

// The schemas are Zod objects, and what is derived from them still drops nulls.
const objects: z.ZodObject<z.ZodRawShape>[] = [CornerSchema, CornerBaseSchema, CornerRangeSchema];
assert.ok(objects.every((schema) => schema instanceof z.ZodObject));
assert.deepEqual(CornerListsPortProtocolSchema.options, ["TCP", "UDP"]);
const range: CornerRange = CornerSchema.shape.range.unwrap().parse({});
assert.deepEqual(range, { least: 0, most: 9 });

const picked = CornerRangeBaseSchema.pick({ least: true }).parse({ least: null, most: 1 });
true satisfies Same<typeof picked, { least: number }>;
assert.deepEqual(picked, { least: 0 });
assert.deepEqual(CornerBaseSchema.omit({ apiVersion: true, kind: true }).parse({ kind: 1, range: null }), {});
assert.deepEqual(CornerBaseSchema.partial().parse({ kind: null }), {});
assert.deepEqual(CornerRangeBaseSchema.parse({ least: 10, team: null }), { least: 10, most: 9 });
assert.equal(CornerRangeBaseSchema.strict().safeParse({ stray: 1 }).success, false);

const extended = CornerRangeSchema.extend({ owner: z.string().nullable() });
const owner: string | null = extended.parse({ owner: null, team: null }).owner;
assert.equal(owner, null);
assert.deepEqual(issues(extended, { owner: "a", least: 10 }), ["most: must be at least 10"]);

const slow = CornerRangeBaseSchema.extend({ owner: z.string().refine(async (name) => name !== "") });
void slow.parseAsync({ owner: "a", team: null }).then((value) => assert.deepEqual(value, { least: 0, most: 9, owner: "a" }));
