// Written for cdktf.runtime=cdktf.

// The base of every generated construct.

import { Manifest, type ManifestConfig } from "@cdktf/provider-kubernetes/lib/manifest/index.js";
import { Annotations } from "cdktf";
import type { Construct } from "constructs";
import { encode } from "./encode.js";
import { isObject, isReference, showProblem, type Fields, type Problem } from "./values.js";

export type * from "./metadata.js";

/** The settings of a `kubernetes_manifest` resource. */
export interface Config extends ManifestConfig {
  /**
   * Has Terraform evaluate each `${…}` and `%{…}` in the manifest's strings and keys, which otherwise reach the
   * cluster as they are. References that come from other constructs are live either way.
   *
   * @default false
   */
  readonly interpolate?: boolean | undefined;
}

/** Finds what the API server would refuse in a manifest, leaving out what hangs on a value that is not known yet. */
export type Validator = (manifest: Fields, overrides: unknown, isUnknown: (value: unknown) => boolean) => Problem[];

/** What a construct knows about its kind. */
export interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly scope?: "Namespaced" | "Cluster";
  /** The fields for which leaving out a null would change the object or have it refused. */
  readonly keepsNull?: readonly string[];
  readonly validate?: Validator;
}

/** A `kubernetes_manifest` resource that puts its manifest into a form that the provider can apply. */
export abstract class Resource extends Manifest {
  private readonly kindInfo: Kind;
  private readonly interpolates: boolean;
  private readonly givenWarnings = new Set<string>();

  protected constructor(scope: Construct, id: string, config: Config, kind: Kind) {
    super(scope, id, { ...config, manifest: complete(config.manifest, kind) });
    this.kindInfo = kind;
    this.interpolates = config.interpolate ?? false;
  }

  protected override synthesizeAttributes(): Fields {
    return { ...super.synthesizeAttributes(), manifest: this.synthesizeManifest() };
  }

  protected override synthesizeHclAttributes(): Fields {
    const attributes = super.synthesizeHclAttributes();
    return { ...attributes, manifest: { ...attributes["manifest"], value: this.synthesizeManifest() } };
  }

  /** Runs at synth, so that it covers a manifest that was changed or assigned after the constructor. */
  private synthesizeManifest(): unknown {
    const { kindInfo, interpolates } = this;
    const manifest = complete(this.manifestInput ?? {}, kindInfo);
    const { encoded, errors, warnings } = encode(manifest, interpolates, kindInfo.keepsNull ?? []);
    const overrides: unknown = this.rawOverrides["manifest"];
    const { metadata } = manifest;
    if (isObject(metadata) && !isReference(metadata) && !(isObject(overrides) && "metadata" in overrides)) {
      if (kindInfo.scope === "Namespaced" && !metadata["namespace"]) {
        errors.push({ path: ["metadata", "namespace"], message: "the provider needs a namespace for this kind" });
      }
      if (!metadata["name"]) {
        warnings.push({ path: ["metadata", "name"], message: "the provider cannot apply an object that has no name" });
      }
    }
    const isUnknown = (value: unknown): boolean =>
      isReference(value) || (interpolates && typeof value === "string" && /[$%]\{/.test(value));
    errors.push(...(kindInfo.validate?.(manifest, overrides, isUnknown) ?? []));
    if (errors.length > 0) {
      throw new Error([`[${this.node.path}] The ${kindInfo.kind} cannot be applied:`, ...errors.map(showProblem)].join("\n  "));
    }
    warnings.map(showProblem).forEach((warning) => this.warnOnce(warning));
    return encoded;
  }

  private warnOnce(warning: string): void {
    if (!this.givenWarnings.has(warning)) Annotations.of(this).addWarning(warning);
    this.givenWarnings.add(warning);
  }
}

/** Fills in what the kind settles, and drops what the API server would ignore but the provider refuses. */
function complete(manifest: Fields, { apiVersion, kind, scope }: Kind): Fields {
  const completed: Fields = { ...manifest, apiVersion, kind };
  delete completed["status"];
  const { metadata } = manifest;
  if (scope === "Cluster" && isObject(metadata) && "namespace" in metadata) {
    completed["metadata"] = { ...metadata, namespace: undefined };
  }
  return completed;
}
