// Code as it is written against the @soft-stech packages, whose schemas are plain Zod objects all the way down.
// This file must compile, and then run without an error.

import assert from "node:assert/strict";
import * as z from "zod";
import { byKind } from "./prefixed/by-kind.js";
import * as corners from "./prefixed/example.com/v1/index.js";
import { IBarnSchema, IKindSchemas, type IBarn } from "./prefixed/farm.example.com/v1/index.js";

const issues = (schema: z.ZodTypeAny, value: unknown): string[] =>
  schema.safeParse(value).error?.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`) ?? [];
const refusedAt = (schema: z.ZodTypeAny, value: unknown): string[] => issues(schema, value).map((issue) => issue.split(":")[0] ?? "");

const kind: "Barn" = IBarnSchema.shape.kind.value;
const barn = { apiVersion: IBarnSchema.shape.apiVersion.value, kind, metadata: { name: "barn" }, spec: { stalls: [] } };
const parsed: z.infer<typeof IBarnSchema> = IBarnSchema.parse(barn) satisfies IBarn;
assert.equal(parsed.spec.roof, "tin");

const spec = IBarnSchema.shape.spec;
const stall = spec.shape.stalls.element;
const milk: number = stall.shape.cow.unwrap().shape.milk.unwrap().max(9).parse(3);
const horse: string = stall.shape.horse.unwrap().unwrap().parse("a");
assert.deepEqual([milk, horse, spec.shape.roof.unwrap().options], [3, "a", ["tin", "straw"]]);
// @ts-expect-error no such field
assert.equal(stall.shape.pig, undefined);

// What is derived from a string or a list keeps its checks.
const owner = spec.shape.owner.unwrap().min(2).trim().describe("Owner");
assert.deepEqual(["a", "ab", "abcdef"].map((text) => owner.safeParse(text).success), [false, true, false]);
assert.deepEqual(refusedAt(spec.shape.stalls.min(1), [{ name: "a", horse: "" }, { name: "a", horse: "" }]), ["1"]);

// Rules go when fields do, and stay otherwise.
const picked: { hands?: number | undefined } = spec.pick({ hands: true }).parse({ hands: 11, owner: 1 });
assert.deepEqual(picked, { hands: 11 });
assert.deepEqual(spec.omit({ stalls: true }).parse({ hands: 11 }), { hands: 11, roof: "tin" });
assert.equal(spec.partial().parse({ hands: 11 }).hands, 11);
assert.deepEqual(stall.pick({ name: true }).parse({ name: "a" }), { name: "a" });
const form = spec.extend({ owner: z.string(), agreed: z.boolean() });
const merged = spec.merge(z.object({ owner: z.string(), agreed: z.boolean() }));
for (const schema of [form, merged]) {
  assert.deepEqual(issues(schema, { stalls: [], owner: "a long name", agreed: true, hands: 11 }), [": too many hands"]);
}
assert.deepEqual(form.pick({ agreed: true }).parse({ agreed: true }), { agreed: true });
assert.deepEqual(IBarnSchema.extend({ spec: spec.pick({ owner: true }) }).parse(barn).spec, {});

const named = IBarnSchema.shape.metadata.unwrap().pick({ name: true });
assert.deepEqual(named.parse({ name: "a", uid: "b" }), { name: "a" });
assert.deepEqual(refusedAt(named, { name: "My_App" }), ["name"]);

// Names, labels and scale.
assert.deepEqual(refusedAt(IBarnSchema, { ...barn, metadata: { generateName: "barn-" } }), []);
assert.deepEqual(refusedAt(IBarnSchema, { ...barn, metadata: { generateName: "shed-" } }), [""]);
assert.deepEqual(refusedAt(IBarnSchema, { ...barn, metadata: { name: "barn", labels: { v: "1.2.3+build5" } } }), ["metadata.labels.v"]);
assert.deepEqual(refusedAt(IBarnSchema, { ...barn, spec: { stalls: [], hands: -1 } }), ["spec.hands"]);
assert.deepEqual(refusedAt(IBarnSchema, { ...barn, status: { selector: 1 } }), ["status.selector"]);
assert.match(String(issues(spec.shape.hay, "2 GB")), /^: must be a quantity: a number/);

// A list of mixed kinds.
const resource = byKind(...IKindSchemas, ...corners.IKindSchemas);
const list = z.array(resource).parse([barn, { apiVersion: "example.com/v1", kind: "Corner", metadata: {}, range: {} }]);
assert.deepEqual(list.map((item) => (item.kind === "Barn" ? item.spec.roof : item.kind === "Corner" && item.range?.most)), ["tin", 9]);
assert.deepEqual(refusedAt(z.array(resource), [{ ...barn, kind: "Shed" }, { ...barn, apiVersion: "v9" }, { ...barn, spec: {} }, 1, null]), [
  "0.kind", "1.apiVersion", "2.spec.stalls", "3", "4",
]);
assert.equal(resource.schemaFor("farm.example.com/v1", "Barn"), IBarnSchema);
assert.equal(resource.schemaFor("farm.example.com/v1", "Corner"), undefined);

assert.deepEqual([IBarnSchema.description, spec.shape.owner.description], ["A barn.", "Who owns it."]);
