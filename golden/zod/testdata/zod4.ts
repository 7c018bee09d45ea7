// Uses what only Zod 4 has. This file must compile, and then run without an error.

import assert from "node:assert/strict";
import * as z from "zod";
import { IBarnSchema } from "./prefixed/farm.example.com/v1/index.js";

const spec = IBarnSchema.shape.spec;
assert.equal(spec.shape.tools.unwrap().valueType.safeParse("spade").success, false);

for (const io of ["input", "output"] as const) {
  const root: any = z.toJSONSchema(IBarnSchema, { io });
  const { owner, hands, built, hay, roof, tools, stalls } = root.properties.spec.properties;
  assert.deepEqual(owner, { type: "string", maxLength: 5, description: "Who owns it." });
  assert.deepEqual([hands.type, built.format, roof.default], ["integer", "date-time", "tin"]);
  assert.deepEqual([hay.anyOf[0].type, new RegExp(hay.pattern).test("2Gi"), new RegExp(hay.pattern).test("2 GB")], ["integer", true, false]);
  assert.deepEqual([tools.maxProperties, tools.additionalProperties.maxLength], [3, 4]);
  assert.deepEqual(stalls.items.oneOf, [{ required: ["cow"] }, { required: ["horse"] }]);
  assert.deepEqual(stalls.items.properties.cow.properties.milk, { type: "integer", minimum: 0, maximum: 2 ** 31 - 1 });
  assert.equal(root.properties.metadata.properties.name.maxLength, 253);
  assert.equal(root.properties.spec.$comment, "Zod also checks:\n- too many hands");
}
const narrowed = z.toJSONSchema(spec.shape.owner.unwrap().max(3));
assert.deepEqual([narrowed.maxLength, narrowed.allOf], [3, [{ maxLength: 5 }]]);

// Each message is the one that Zod's own check gives.
z.config(z.locales.de());
const message = (schema: z.ZodType, value: unknown): unknown => schema.safeParse(value).error?.issues[0]?.message ?? assert.fail("it passed");
assert.equal(message(spec.shape.owner, "abcdef"), message(z.string().max(5), "abcdef"));
assert.equal(message(spec.shape.hands, 1.5), message(z.int(), 1.5));
assert.equal(message(spec.shape.built, "today"), message(z.iso.datetime(), "today"));
assert.match(String(message(spec.shape.hay, true)), /^Ungültige Eingabe.*int \| string/);
