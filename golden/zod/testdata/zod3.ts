// Uses what only Zod 3 has. This file must compile, and then run without an error.

import assert from "node:assert/strict";
import * as z from "zod";
import { IBarnSchema } from "./prefixed/farm.example.com/v1/index.js";

const spec = IBarnSchema.shape.spec;
const tools = spec.shape.tools.unwrap();
assert.deepEqual([tools.element.safeParse("spade").success, tools.valueSchema.safeParse("hoe").success], [false, true]);

const message = (schema: z.ZodTypeAny, value: unknown): unknown => schema.safeParse(value).error?.issues[0]?.message ?? assert.fail("it passed");
assert.equal(message(spec.shape.owner, "abcdef"), message(z.string().max(5), "abcdef"));
assert.equal(message(spec.shape.built, "today"), message(z.string().datetime(), "today"));
z.setErrorMap((issue) => ({ message: issue.code }));
assert.deepEqual([message(spec.shape.owner, "abcdef"), message(spec.shape.hay, true)], ["too_big", "invalid_type"]);
