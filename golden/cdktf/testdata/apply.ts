// Synthesises one stack with every object, and with the traps that only a real plan shows.
import { writeFileSync } from "node:fs";
import { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider/index.js";
import { App, TerraformResource, TerraformStack, TerraformVariable, Token } from "cdktf";
import { PotteryK8sExampleComHTTPKilnV1alpha1 as Kiln, type HTTPKilnSpec } from "./gen/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import { objects } from "./objects.js";

const app = new App({ outdir: "out" });
const stack = new TerraformStack(app, "stack");
new KubernetesProvider(stack, "kubernetes", {});
objects.forEach((make, index) => make(stack, `object${index}`));

const expected: object[] = [];

function kiln(name: string, spec: HTTPKilnSpec | ReturnType<typeof Token.asAny>, arrives: object, interpolate = false): void {
  const metadata = { name, namespace: "default" };
  const { manifestInput } = new Kiln(stack, name, { interpolate, manifest: { metadata, spec } });
  expected.push({ ...manifestInput, spec: arrives });
}

const variable = (name: string, value: unknown) => new TerraformVariable(stack, name, { default: value });
const text = variable("text", "wood");
const count = variable("size", 3);
const later = new TerraformResource(stack, "later", { terraformResourceType: "terraform_data" });
later.addOverride("input", "known-at-apply");

const door = { hinge: "left", width: 2 };
kiln(
  "references",
  {
    fuel: Token.asAny(text.value),
    note: later.getStringAttribute("output"),
    least: count.numberValue,
    vented: variable("vented", true).booleanValue,
    glazes: variable("glazes", ["a", "b"]).listValue,
    cones: Token.asNumberList(variable("cones", [4, 6]).value),
    env: Token.asStringMap(variable("env", { a: "b" }).value),
    door: Token.asAny(variable("door", door).value),
  },
  { fuel: "wood", note: "known-at-apply", least: 3, vented: true, glazes: ["a", "b"], cones: [4, 6], env: { a: "b" }, door },
);
kiln("whole", Token.asAny(variable("spec", { fuel: "gas" }).value), { fuel: "gas" });
kiln("by-hand", { fuel: "gas", note: "${var.text}" }, { fuel: "gas", note: "wood" }, true);
kiln("nulls", { fuel: "gas", note: Token.asString(Token.nullValue()), extras: { a: null, b: 1 } }, { fuel: "gas", extras: { b: 1 } });

const keys = { ["__proto__"]: "a", _children: "b", _metadata: "c", constructor: "d", "${k}": "e", "": "f" };
kiln("keys", { fuel: "gas", env: { ...keys, [text.stringValue]: "g" } }, { fuel: "gas", env: { ...keys, wood: "g" } });

// Every string of up to three of these pieces. Each read of a variable gives another token.
const [word, number] = [text.stringValue, `${count.numberValue}`];
const pieces = ["", "$", "%", "{", "}", "${", '"', "\\", "~", "\n", word, ` ${number} `];
const strings = pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => `${a}${b}${c}`)));
strings.push(`$${number}`);
const resolved = (string: string) => string.split(word).join("wood").split(number).join("3");
kiln("strings", { fuel: "gas", extras: { strings } }, { fuel: "gas", extras: { strings: strings.map(resolved) } });

app.synth();
writeFileSync("expected.json", JSON.stringify(expected));
