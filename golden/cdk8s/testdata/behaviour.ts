import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiObject, App, Chart, JsonPatch, Lazy, Testing, type GroupVersionKind } from "cdk8s";
import { Loom as Checked } from "./checked/mill.example.com/v1/index.js";
import { Loom, Object as Anything, type LoomProps, type LoomSpec } from "./gen/mill.example.com/v1/index.js";

const gvk: GroupVersionKind = { apiVersion: "mill.example.com/v1", kind: "Loom" };
const spec = { mode: "replace" } as const;

export const wrong: LoomProps[] = [
  // @ts-expect-error a missing field
  {},
  // @ts-expect-error a misspelt field
  { spec: { ...spec, caUrl: "a" } },
  // @ts-expect-error a value outside the enum
  { spec: { mode: "REPLACE" } },
  // @ts-expect-error a null where the server would drop it
  { spec: { ...spec, threads: null } },
  // @ts-expect-error another kind
  { kind: "Object", spec },
];

test("a class is an ApiObject, which gets a name, and its chart's labels and namespace", () => {
  const chart = new Chart(Testing.app(), "mill", { namespace: "north", labels: { a: "b" }, disableResourceNameHashes: true });
  const loom = new Loom(chart, "loom", { metadata: { labels: { c: "d" } }, spec });
  loom.metadata.addAnnotation("e", "f");
  const metadata = { name: "mill-loom", namespace: "north", labels: { a: "b", c: "d" }, annotations: { e: "f" } };
  assert.deepEqual(Testing.synth(chart), [{ ...gvk, metadata, spec }]);
  assert.deepEqual([ApiObject.of(loom), loom.name, loom.apiGroup, Loom.GVK], [loom, "mill-loom", "mill.example.com", gvk]);
  assert.equal(new Anything(chart, "anything").toJson().kind, "Object");
});

test("manifest() gives a plain object, which fits inside another", () => {
  const template = Loom.manifest({ metadata: { name: "a" }, spec });
  assert.deepEqual(template, { ...gvk, metadata: { name: "a" }, spec });
  assert.deepEqual(new Loom(Testing.chart(), "id", { spec: { ...spec, template } }).toJson().spec.template, template);
});

test("keys, enum values, nulls and undeclared data stay as written", () => {
  const values = { known: "a", other: { gone: null, list: [null, {}], constructor: "c", ["__proto__"]: { a: 1 } } };
  const written: LoomSpec = { mode: "Replace", caURL: "", limit: null, port: "80%", yarns: [], values };
  assert.deepEqual(new Loom(Testing.chart(), "id", { spec: { ...written, threads: undefined } }).toJson().spec, written);
});

test("lazy values, resolvers, later changes and patches apply at synth", () => {
  const app = new App({ resolvers: [{ resolve: (context) => context.value === "$url" && context.replaceValue(context.key.join(".")) }] });
  const yarns = ["wool"];
  const loom = new Loom(new Chart(app, "chart"), "id", {
    spec: { ...spec, yarns, caURL: "$url", threads: Lazy.any({ produce: () => yarns.length }), port: Lazy.any({ produce: () => undefined }) },
    props: Lazy.any({ produce: () => ({ width: 1 }) }),
  });
  yarns.push("silk");
  loom.addJsonPatch(JsonPatch.replace("/spec/yarns/0", "flax"), JsonPatch.add("/spec/limit", 3));
  assert.deepEqual(loom.toJson().spec, { ...spec, yarns: ["flax", "silk"], caURL: "spec.caURL", threads: 2, limit: 3 });
  assert.deepEqual(loom.toJson().props, { width: 1 });
});

test("validation fails synth with each path and message", () => {
  const chart = Testing.chart();
  new Checked(chart, "id", { metadata: { name: "My_App" }, spec: { ...spec, threads: 1, yarns: ["cotton"] } });
  const message = /\[test\/id\] The Loom cannot be applied:\n {2}metadata\.name: must be .*\n {2}spec\.yarns\[0\]: Too big.*\n {2}spec: threads come in pairs/;
  assert.throws(() => App.of(chart).synth(), message);
});

test("validation sees lazy values and patches, and adds no default", () => {
  const loom = new Checked(Testing.chart(), "id", { spec: { ...spec, threads: Lazy.any({ produce: () => 1 }) } });
  assert.throws(() => loom.toJson(), /threads come in pairs/);
  loom.addJsonPatch(JsonPatch.replace("/spec/threads", 2));
  assert.deepEqual(loom.toJson().spec, { ...spec, threads: 2 });
  loom.addJsonPatch(JsonPatch.add("/spec/colour", "red"));
  assert.throws(() => loom.toJson(), /spec: .*colour/);
});
