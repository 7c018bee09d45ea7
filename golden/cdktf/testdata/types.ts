// Compiled and never run. Each line under a directive must be an error.
import type { Manifest, ManifestConfig } from "@cdktf/provider-kubernetes/lib/manifest/index.js";
import { Token, type TerraformVariable } from "cdktf";
import type { Construct } from "constructs";
import { PotteryK8sExampleComHTTPKilnV1alpha1 as Kiln } from "./gen/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import type { Door, PotteryK8sExampleComHTTPKilnV1alpha1Config as KilnConfig } from "./gen/com/example/k8s/pottery/http-kiln/v1alpha1.js";
import { PotteryK8sExampleComManifestV1alpha1 as Listing } from "./gen/com/example/k8s/pottery/manifest/v1alpha1.js";

declare const scope: Construct;
declare const variable: TerraformVariable;
const metadata = { name: "a", namespace: "b" };
const door: Door = { hinge: "left", width: 1 };
const kiln = (manifest: KilnConfig["manifest"]): Manifest => new Kiln(scope, "id", { manifest, computedFields: [], wait: { rollout: true } });

export const config: ManifestConfig = { manifest: { metadata } } satisfies KilnConfig;
kiln({ apiVersion: "pottery.k8s.example.com/v1alpha1", kind: "HTTPKiln", metadata, spec: { fuel: "gas", door, note: undefined } });
kiln({ metadata: Token.asAny(variable.value), spec: Token.asAny(variable.value) });
kiln({ metadata, spec: { fuel: Token.asAny(variable.stringValue), vented: variable.booleanValue, glazes: variable.listValue } });
new Listing(scope, "id", { manifest: { metadata: { name: "a" }, construct: { id: "b" }, door } });

// @ts-expect-error a misspelt field
kiln({ metadata, spec: { fuel: "gas", ventde: true } });
// @ts-expect-error a misspelt field of metadata
kiln({ metadata: { ...metadata, lables: {} } });
// @ts-expect-error a wrong enum value
kiln({ metadata, spec: { fuel: "coal" } });
// @ts-expect-error a missing field
kiln({ metadata, spec: {} });
// @ts-expect-error a missing namespace
kiln({ metadata: { name: "a" } });
// @ts-expect-error a missing name
kiln({ metadata: { namespace: "b" } });
// @ts-expect-error a namespace for a cluster-scoped kind
new Listing(scope, "id", { manifest: { metadata } });
// @ts-expect-error another kind
kiln({ kind: "Manifest", metadata });
// @ts-expect-error a status
kiln({ metadata, status: {} });
// @ts-expect-error a null
kiln({ metadata, spec: { fuel: "gas", ceiling: null } });
// @ts-expect-error a string for a number
kiln({ metadata, spec: { fuel: "gas", least: "1" } });
