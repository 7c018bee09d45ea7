// Uses the schemas of document.yaml as a program would. This file must compile, and then run without an error.

import assert from "node:assert/strict";
import * as z from "zod";
import * as kennel from "./gen/document/index.js";

function check(schema: z.ZodTypeAny, valid: unknown[], invalid: unknown[]): void {
  for (const value of valid) assert.deepEqual(schema.parse(value), value);
  for (const value of invalid) assert.equal(schema.safeParse(value).success, false, JSON.stringify(value));
}

// Nothing is pruned, no default is filled in, and a null is a value.
check(kennel.CatSchema, [{ species: "cat", other: null }], [{ species: "cat", lives: null }, null]);
check(kennel.DogSchema, [null], [{ species: "dog", bark: true }]);
check(kennel.PuppySchema, [null, { species: "dog", bark: true, age: 0 }], [{ species: "dog", bark: true }]);
check(kennel.KittenBaseSchema, [{ species: "cat" }], [{}]);
check(kennel.PuppyBaseSchema.pick({ bark: true }), [{ bark: true }], [{}]);

const hound = { species: "hound", bark: true, age: 1 };
check(kennel.PetSchema, [hound, { species: "litter", young: [{ species: "cat" }, hound] }], [{ ...hound, species: "fox" }, { species: "dog", bark: true }]);
// The discriminator picks the variant, so an issue is that of the variant, at its place.
const nested = kennel.PetSchema.safeParse({ species: "litter", young: [{ species: "cat", lives: 0 }] });
assert.deepEqual(nested.error?.issues.map((issue) => issue.path), [["young", 0, "lives"]]);

export function barks(pet: kennel.Pet): boolean {
  return pet?.species === "dog" || pet?.species === "hound" ? pet.bark : false;
}
// @ts-expect-error a misspelt field
export const cat: kennel.Cat = { species: "cat", lifes: 1 };

check(kennel.ShapeSchema, [{ form: "circle", radius: 1 }], [{ radius: 1 }, { form: "square", radius: 1 }]);
// Only the discriminator tells a Ball from a Rope. Without it, a value must be exactly one of them.
check(kennel.ToySchema, [{ sort: "Ball" }, { size: "big" }], [{}]);
assert.deepEqual(kennel.ToySchema.safeParse({ sort: "Rope", size: "big", length: "long" }).error?.issues.map((issue) => issue.path), [["length"]]);
check(kennel.TreeSchema, ["a", ["b", [[]]]], [["b", [[1]]], null]);
check(kennel.ContactSchema, [{ phone: "1" }, { phone: 1, mail: "a" }], [{ phone: "1", mail: "a" }, {}]);
check(kennel.PointSchema, [[1, 2]], [[1], [1, 2, 3]]);
check(kennel.RowSchema, [[], ["a"], ["a", null, true]], [[null], ["a", 1, 2]]);
check(kennel.HeadersSchema, [{ host: "a", "x-n": 1, on: true }], [{ "x-n": true }, { on: 1 }, { on: null }]);
check(kennel.PriceSchema, [19.99, 3], [0.015]);
check(kennel.UntypedSchema, [{ name: "a" }, 1, null], [{}, undefined]);
check(kennel.ArraySchema, [[{ a: {} }]], [[{ a: { toString: 1 } }]]);

// A schema's own name wins over one that is derived from another's.
export const names: [kennel.CatInput, kennel.CatInput_, kennel.CatSchema] = ["a", { species: "cat" }, 1];
check(kennel.CatBaseSchema, [true], [{ species: "cat" }]);
check(kennel.CatBaseSchema_, [{ species: "cat" }], [true]);

check(kennel.CollarSchema, [{ tag: "xyz", colour: "red", size: 9.5, bells: ["a", "b"] }], [{ tag: "abc" }, { colour: "tan" }, { size: 2.5 }, { bells: ["a", "bc"] }]);
check(kennel.WolfSchema.shape.dens.unwrap(), [{ a: [{ cubs: [{}] }] }], [{ a: [{ cubs: [1] }] }]);
check(kennel.PackSchema.element.shape.cubs.unwrap().element.pick({ cubs: true }), [{ cubs: [] }], [{ cubs: 1 }]);
