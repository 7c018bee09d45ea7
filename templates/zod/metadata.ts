// What the API server checks of a resource beyond its schema: metadata, and the fields of the scale subresource.

import { ZodOptional } from "zod";
import { maximum, minimum, type } from "./checks.js";
import { allOf, properties } from "./combinators.js";
import { keyword, unstated, type Check, type Report } from "./issues.js";
import { isObject, isString, mapMembers, own, type JsonObject } from "./json.js";
import { rewriteMetadata } from "./metadata-rewrite.js";
import { commonRules, follows, prefixFollows } from "./metadata-rules.js";
import * as names from "./names.js";
import { refined } from "./objects.js";
import type { Fields } from "./policy.js";
import { stated, type Stated } from "./schema.js";
import { deriveObject, withCheck, type Schema } from "./zod.js";

export interface MetadataOptions {
  /** Without it, the server drops a namespace unread. */
  namespaced?: boolean;
  /** For a kind that no CRD defines, whose own rule for names is not known. */
  anyName?: boolean;
}

/** The metadata of a kind. It comes back as it was written, unless its user has changed its fields. */
export function metadata(schema: object, { namespaced, anyName }: MetadataOptions = {}): Schema<unknown> {
  const rule = anyName ? names.pathSegment : names.subdomain;
  let fields: Fields = {};
  const verbatim = (shape: Fields): boolean =>
    Object.keys(shape).length === Object.keys(fields).length && Object.keys(shape).every((key) => shape[key] === fields[key]);
  return deriveObject(schema, { before: asValidated, verbatim }, (shape) => {
    const checks = { ...commonRules(), name: follows(rule), generateName: prefixFollows(rule) };
    return (fields = withChecks(shape, namespaced ? { ...checks, namespace: follows(names.label) } : checks));
  });
}

/** The metadata of an embedded resource, which the server rewrites. */
export function embeddedMetadata(schema: object): Schema<unknown> {
  const [name, generateName] = [follows(names.pathSegment), prefixFollows(names.pathSegment)];
  return deriveObject(schema, { before: rewriteMetadata }, (shape) =>
    withChecks(shape, { ...commonRules(), name, generateName, namespace: follows(names.label), generation: minimum(0) }),
  );
}

function withChecks(shape: Fields, checks: { [field: string]: Check }): Fields {
  const entries = Object.entries(shape).map(([key, field]) => {
    const check = own(checks, key);
    return [key, check ? checkedField(field, check) : field];
  });
  return Object.fromEntries(entries);
}

/** Puts the check inside an optional, where unwrap() keeps it. */
function checkedField(field: object, check: Check): object {
  if (!(field instanceof stated<Function>(ZodOptional))) return withCheck(field, check);
  const wrapper = stated<{ unwrap(): object; description?: string }>(field);
  const checked = withCheck(wrapper.unwrap(), check).optional();
  return wrapper.description ? checked.describe(wrapper.description) : checked;
}

/** Gives the metadata of a new object as the server validates it: with a generated name, and "" for a null in a map. */
function asValidated(meta: JsonObject): JsonObject {
  const { name, generateName, namespace, labels, annotations } = meta;
  const filled = (map: unknown): unknown => (isObject(map) ? mapMembers(map, (value) => value ?? "") : map);
  const generated = isString(generateName) && (name ?? "") === "";
  return {
    ...meta,
    name: generated ? generateName && `${generateName.slice(0, 58)}bcdfg` : name,
    namespace: namespace === "" ? undefined : namespace,
    labels: filled(labels),
    annotations: filled(annotations),
  };
}

/** Like `refined`, for a kind. Its checks see a name such as the server would make from a generateName. */
export function resource(base: object, checks: () => Check[]): Stated {
  const named = (value: unknown): unknown => {
    const meta = isObject(value) && value["metadata"];
    return isObject(meta) && meta["generateName"] ? { ...stated<JsonObject>(value), metadata: { ...meta, name: asValidated(meta)["name"] } } : value;
  };
  return refined(base, () => checks().map(({ run, state }) => ({ run: (value, context) => run(named(value), context), state })));
}

/** Checks the form of an embedded resource's apiVersion and kind. */
export function embeddedResource(): Check {
  const test = ({ apiVersion, kind }: JsonObject, report: Report): void => {
    if (isString(apiVersion) && (apiVersion === "" || apiVersion.split("/").length > 2)) {
      report("must be VERSION or GROUP/VERSION", "apiVersion");
    }
    if (isString(kind) && !/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(kind.toLowerCase())) {
      report("must be up to 63 letters, digits and hyphens, starting with a letter", "kind");
    }
  };
  return keyword("x-kubernetes-embedded-resource", isObject, test, unstated("the form of apiVersion and kind"));
}

function at(path: string[], check: Check): Check {
  return path.reduceRight((inner, key) => allOf(type("object", "null"), properties({ [key]: inner })), check);
}

/** Checks a count that the scale subresource reads. */
export function scaleReplicas(...path: string[]): Check {
  return at(path, allOf(type("integer"), minimum(0), maximum(2 ** 31 - 1)));
}

/** Checks the label selector that the scale subresource reads. */
export function scaleSelector(...path: string[]): Check {
  return at(path, type("string"));
}
