import type { Manifest } from "@cdktf/provider-kubernetes/lib/manifest/index.js";
import { Testing, TerraformStack } from "cdktf";

export type Make = (stack: TerraformStack, id: string) => Manifest;

const app = Testing.app();

export function newStack(): TerraformStack {
  return new TerraformStack(app, `stack${app.node.children.length}`);
}

/** The manifest as it stands in the stack's JSON. */
export function manifestOf(resource: Manifest): any {
  return JSON.parse(Testing.synth(resource.cdktfStack)).resource.kubernetes_manifest[resource.friendlyUniqueId].manifest;
}
