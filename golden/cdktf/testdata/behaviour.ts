import assert from "node:assert/strict";
import { test } from "node:test";
import { Lazy, TerraformStack, TerraformVariable, Testing, Token } from "cdktf";
import {
  PotteryK8sExampleComHTTPKilnV1alpha1 as Checked,
  type HTTPKilnSpec,
} from "./checked/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import { PotteryK8sExampleComHTTPKilnV1alpha1 as Kiln } from "./gen/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import { PotteryK8sExampleComManifestV1alpha1 as Listing } from "./gen/com/example/k8s/pottery/manifest/v1alpha1.js";
import { manifestOf, newStack } from "./synth.js";

const metadata = { name: "a", namespace: "b" };
const untyped = (value: unknown): any => value;

type Spec = (variable: TerraformVariable) => Partial<HTTPKilnSpec>;

function make(Class: typeof Kiln | typeof Checked, spec: Spec, interpolate?: boolean) {
  const stack = newStack();
  const variable = new TerraformVariable(stack, "v", {});
  return new Class(stack, "kiln", { interpolate, manifest: { metadata, spec: { fuel: "gas", ...spec(variable) } } });
}

const specOf = (spec: Spec, interpolate?: boolean) => manifestOf(make(Kiln, spec, interpolate)).spec;
const check = (spec: Spec, interpolate?: boolean) => () => manifestOf(make(Checked, spec, interpolate));
const warningsOf = (resource: Kiln | Checked) => resource.node.metadata.filter(({ type }) => type.endsWith("warn")).map(({ data }) => data);

test("apiVersion and kind are filled in, and what the provider refuses is left out", () => {
  const listing = new Listing(newStack(), "id", { manifest: untyped({ kind: undefined, metadata, status: {} }) });
  assert.deepEqual(manifestOf(listing), { apiVersion: "pottery.k8s.example.com/v1alpha1", kind: "Manifest", metadata: { name: "a" } });
});

test("a missing namespace fails synth, and a missing name warns", () => {
  assert.throws(() => manifestOf(new Kiln(newStack(), "id", { manifest: untyped({ metadata: { name: "a" } }) })), /metadata\.namespace: /);
  const kiln = new Kiln(newStack(), "id", { manifest: { metadata: { generateName: "a-", namespace: "b" } } });
  manifestOf(kiln);
  assert.match(String(warningsOf(kiln)), /^metadata\.name: /);
});

test("literals are escaped, and references stay live", () => {
  const spec = specOf((v) => ({ note: "${A:-" + v.stringValue + "} $" + v.numberValue, env: { "%{k}": "$A $(B)" } }));
  assert.deepEqual(spec, { fuel: "gas", note: '${"$"}{A:-${var.v}} ${"$"}${var.v}', env: { '${"%"}{k}': "$A $(B)" } });
  assert.equal(specOf(() => ({ note: "${var.v}" }), true).note, "${var.v}");
});

test("a manifest that is assigned later is encoded too", () => {
  const kiln = make(Kiln, () => ({}));
  kiln.manifest = { metadata, spec: { note: "${A}" } };
  assert.deepEqual([manifestOf(kiln).kind, manifestOf(kiln).spec], ["HTTPKiln", { note: '${"$"}{A}' }]);
});

test("a reference to another stack goes through that stack's state", () => {
  const app = Testing.app();
  const variable = new TerraformVariable(new TerraformStack(app, "first"), "v", {});
  const spec = { fuel: "gas", note: "${A}" + variable.stringValue } as const;
  const kiln = new Kiln(new TerraformStack(app, "second"), "kiln", { manifest: { metadata, spec } });
  kiln.cdktfStack.prepareStack();
  assert.match(manifestOf(kiln).spec.note, /^\$\{"\$"\}\{A\}\$\{data\.terraform_remote_state\./);
});

test("HCL output is escaped", () => {
  const hcl = Testing.synthHcl(make(Kiln, (v) => ({ note: "${A}", least: v.numberValue })).cdktfStack);
  assert.match(hcl, /note = "\$\{"\$"\}\{A\}"/);
  assert.match(hcl, /least = "\$\{var\.v\}"/);
});

test("a null is left out with one warning, or fails synth where that would change the object", () => {
  const kiln = make(Kiln, () => ({ extras: { a: null } }));
  assert.deepEqual([manifestOf(kiln).spec.extras, manifestOf(kiln).spec.extras], [{}, {}]);
  assert.deepEqual(warningsOf(kiln), ["spec.extras.a: null is left out, as the provider cannot send it"]);
  assert.throws(() => specOf(() => ({ extras: { list: [1, null] } })), /spec\.extras\.list\[1\]: the provider cannot send a null/);
  assert.throws(() => specOf(() => untyped({ ceiling: null })), /spec\.ceiling: the provider cannot send a null/);
  assert.throws(() => specOf(() => ({ least: NaN })), /spec\.least: NaN/);
  const lazy = Lazy.anyValue({ produce: () => ({ a: null, b: 1 }) });
  assert.deepEqual(specOf(() => ({ note: Token.asString(Token.nullValue()), extras: lazy })), { fuel: "gas", extras: { b: 1 } });
});

test("validation gives each path and message", () => {
  assert.throws(check(() => ({ least: 3, most: 2 })), /\/kiln\] The HTTPKiln cannot be applied:\n {2}spec: least must not exceed most/);
  assert.throws(check(() => ({ least: 0, code: "A" })), /spec\.code: .*\n {2}spec\.least: /);
  assert.throws(check(() => untyped({ door: { hinge: "left", width: 1, colour: "red" } })), /spec\.door.*colour/);
  assert.throws(check(() => ({ code: "${a}" })), /spec\.code: /);
  assert.doesNotThrow(() => specOf(() => ({ least: 0 })));
});

test("validation skips what depends on a reference", () => {
  assert.doesNotThrow(check((v) => ({ least: 3, most: v.numberValue, code: `x-${v.stringValue}` })));
  assert.doesNotThrow(check((v) => ({ least: v.numberValue, code: `${v.numberValue}`, glazes: [v.stringValue, `a${v.stringValue}`] })));
  assert.doesNotThrow(check((v) => ({ glazes: [v.stringValue, ""] })));
  assert.doesNotThrow(check(() => ({ code: "${var.v}" }), true));
  const kiln = make(Checked, () => untyped({ fuel: undefined }));
  kiln.addOverride("manifest.spec.fuel", "wood");
  assert.equal(manifestOf(kiln).spec.fuel, "wood");
});

test("validation judges names, labels and scale, but no reference among them", () => {
  const withMetadata = (change: (v: TerraformVariable) => object) => () => {
    const stack = newStack();
    return manifestOf(new Checked(stack, "kiln", { manifest: { metadata: { ...metadata, ...change(new TerraformVariable(stack, "v", {})) } } }));
  };
  assert.throws(withMetadata(() => ({ name: "My_App" })), /metadata\.name: /);
  assert.throws(withMetadata((v) => ({ labels: { a: v.stringValue, b: "1.2.3+build5" } })), /applied:\n {2}metadata\.labels\.b: [^\n]*$/);
  assert.throws(withMetadata((v) => ({ labels: { "a b": v.stringValue } })), /metadata\.labels\["a b"\]: the key/);
  assert.throws(check(() => ({ most: -1 })), /spec\.most: /);
  assert.doesNotThrow(withMetadata((v) => ({ name: `a-${v.stringValue}`, namespace: v.stringValue, labels: { a: v.stringValue }, finalizers: [v.stringValue] })));
  assert.doesNotThrow(withMetadata((v) => ({ name: undefined, generateName: v.stringValue, annotations: { [v.stringValue]: "a" } })));
});

test("validation skips nothing else", () => {
  const unrelated: Spec[] = [
    (v) => ({ note: v.stringValue, code: v.stringValue }),
    (v) => ({ fuel: Token.asAny(v.value), vented: v.booleanValue, ceiling: v.numberValue, port: Token.asAny(v.value) }),
    (v) => ({ door: Token.asAny(v.value), glazes: v.listValue, env: Token.asStringMap(v.value), cones: Token.asNumberList(v.value) }),
  ];
  for (const spec of unrelated) {
    assert.doesNotThrow(check(spec));
    assert.throws(check((v) => ({ ...spec(v), least: 3, most: 2 })), /spec: least must not exceed most/);
  }
  assert.throws(check((v) => ({ glazes: [v.stringValue, "a", "a"] })), /spec\.glazes\[2\]/);
  assert.throws(check((v) => untyped({ env: { [v.stringValue]: "a" }, least: 0 })), /spec\.least/);
});
