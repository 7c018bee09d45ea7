// A wrapper as it is written for the cdktf-crd package, which reads its config back. It needs cdktf.tokens=scalars.
import assert from "node:assert/strict";
import { TerraformVariable, Token } from "cdktf";
import type { Construct } from "constructs";
import {
  PotteryK8sExampleComHTTPKilnV1alpha1,
  type PotteryK8sExampleComHTTPKilnV1alpha1Config,
} from "./plain/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import { manifestOf, newStack } from "./synth.js";

class Kiln extends PotteryK8sExampleComHTTPKilnV1alpha1 {
  readonly address: string;
  readonly width: number;

  constructor(scope: Construct, config: PotteryK8sExampleComHTTPKilnV1alpha1Config) {
    const { metadata, spec = { fuel: "gas" } } = config.manifest;
    super(scope, config.manifest.metadata.name, {
      ...config,
      manifest: {
        apiVersion: "pottery.k8s.example.com/v1alpha1",
        kind: "HTTPKiln",
        metadata: { ...metadata, labels: { ...metadata.labels, app: metadata.name.toLowerCase() } },
        spec: { ...spec, glazes: [...(spec.glazes ?? []), "clear"], env: { ...spec.env, NOTE: spec.note ?? "" } },
      },
    });
    this.address = [metadata.name, metadata.namespace].join(".");
    this.width = spec.door?.width ?? 0;
  }
}

const stack = newStack();
const v = new TerraformVariable(stack, "v", {});
const kiln = new Kiln(stack, {
  manifest: {
    metadata: { name: "a", namespace: "b" },
    spec: {
      fuel: Token.asAny(v.value), note: v.stringValue, least: v.numberValue, vented: v.booleanValue, cones: Token.asNumberList(v.value),
      glazes: ["ash"], door: { hinge: "left", width: 2 },
    },
  },
});
const { metadata, spec } = manifestOf(kiln);
assert.deepEqual([kiln.address, kiln.width, metadata.labels, spec.glazes], ["a.b", 2, { app: "a" }, ["ash", "clear"]]);
assert.deepEqual(new Set([spec.fuel, spec.note, spec.least, spec.vented, spec.cones, spec.env.NOTE]), new Set(["${var.v}"]));

// @ts-expect-error a reference to a whole object
export const whole: PotteryK8sExampleComHTTPKilnV1alpha1Config = { manifest: { metadata: { name: "a", namespace: "b" }, spec: Token.asAny(v.value) } };
