// The API server reads metadata as a Go struct, not by the schema.

import { keyword, type Check, type Report } from "./issues.js";
import { entries, isArray, isNumber, isObject, isPresent, isString, mapMembers, type JsonObject } from "./json.js";
import { deriveObject, type AnyObject } from "./zod.js";

/** The metadata of a kind. It is checked for unknown fields and wrong types, and comes back as it was written. */
export function metadata<S extends object>(schema: S): S {
  const before = (meta: JsonObject): JsonObject => mapMembers(meta, (member) => (isArray(member) ? member.filter(isPresent) : member));
  return deriveObject(schema as AnyObject, { policy: { before, verbatim: true } }) as S;
}

/** The metadata of an embedded resource, which the server rewrites and checks in full. */
export function embeddedMetadata<S extends object>(schema: S): S {
  const check = keyword("metadata", isObject, checkMetadata);
  return deriveObject(schema as AnyObject, { policy: { before: rewriteMetadata }, check }) as S;
}

/** Checks the form of an embedded resource's apiVersion and kind. */
export function embeddedResource(): Check {
  return keyword("x-kubernetes-embedded-resource", isObject, ({ apiVersion, kind }, report) => {
    if (isString(apiVersion) && (apiVersion === "" || apiVersion.split("/").length > 2)) {
      report("must be VERSION or GROUP/VERSION", "apiVersion");
    }
    if (isString(kind) && !/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(kind.toLowerCase())) {
      report("must be up to 63 letters, digits and hyphens, starting with a letter", "kind");
    }
  });
}

/** Gives a field as Go writes it back, which for an empty one is undefined. A value of the wrong type stays. */
type Rewrite = (value: unknown) => unknown;

const text: Rewrite = (value) => (value === "" ? undefined : value);

const time: Rewrite = (value) => {
  const milliseconds = isString(value) && isTime(value) ? Date.parse(value.replace(/[.,]\d+/, "")) : NaN;
  if (Number.isNaN(milliseconds)) return value;
  const utc = new Date(milliseconds).toISOString().replace(".000", "");
  return utc === "0001-01-01T00:00:00Z" ? undefined : utc;
};

/** Date.parse would turn February 30 into a day in March. */
function isTime(value: string): boolean {
  const day = /^\d{4}-\d\d-\d\d(?=T([01]\d|2[0-3]):\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$)/.exec(value)?.[0];
  return day !== undefined && new Date(day).getUTCDate() === Number(day.slice(8));
}

const textMap: Rewrite = (value) => {
  if (!isObject(value)) return value;
  return entries(value).length === 0 ? undefined : mapMembers(value, (member) => member ?? "");
};

function rewriteList(value: unknown, item: Rewrite): unknown {
  if (!isArray(value)) return value;
  return value.length === 0 ? undefined : value.map(item);
}

function rewriteStruct(value: JsonObject, fields: { [key: string]: Rewrite }): JsonObject {
  const rewrites = new Map(Object.entries(fields));
  return mapMembers(value, (member, key) => (rewrites.has(key) ? rewrites.get(key)?.(member) : member));
}

function rewriteManagedFields(entry: unknown): unknown {
  const fields = { manager: text, operation: text, apiVersion: text, time, fieldsType: text, subresource: text };
  return isObject(entry) ? rewriteStruct(entry, fields) : entry;
}

function rewriteMetadata(meta: JsonObject): JsonObject {
  return rewriteStruct(meta, {
    name: text,
    generateName: text,
    namespace: text,
    selfLink: text,
    uid: text,
    resourceVersion: text,
    generation: (value) => (value === 0 ? undefined : value),
    creationTimestamp: (value) => time(value) ?? undefined,
    deletionTimestamp: (value) => time(value) ?? undefined,
    labels: textMap,
    annotations: textMap,
    ownerReferences: (value) => rewriteList(value, (reference) => reference),
    finalizers: (value) => rewriteList(value, (finalizer) => finalizer),
    managedFields: (value) => rewriteList(value, rewriteManagedFields),
  });
}

const labelValue = /^([A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?)?$/;
const dnsLabel = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const dnsSubdomain = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const notQualified = "must be up to 63 letters, digits, '-', '_' and '.', after an optional DNS subdomain and '/'";

function isQualifiedName(name: string): boolean {
  const slash = name.indexOf("/");
  const local = name.slice(slash + 1);
  return (slash < 0 || dnsSubdomain.test(name.slice(0, slash))) && local !== "" && labelValue.test(local);
}

function utf8Length(value: unknown): number {
  let length = 0;
  for (const character of isString(value) ? value : "") {
    length += character.length === 2 ? 4 : character > "\u07ff" ? 3 : character > "\x7f" ? 2 : 1;
  }
  return length;
}

function checkMetadata(meta: JsonObject, report: Report): void {
  const { name, generateName, namespace, generation, labels, annotations, finalizers, ownerReferences, managedFields } = meta;
  if (isString(name) && /^\.\.?$|[/%]/.test(name)) report("must not be '.' or '..', or hold '/' or '%'", "name");
  if (isString(generateName) && /[/%]/.test(generateName)) report("must not hold '/' or '%'", "generateName");
  if (isString(namespace) && !dnsLabel.test(namespace)) report("must be a lower-case RFC 1123 label", "namespace");
  if (isNumber(generation) && generation < 0) report("must not be negative", "generation");
  if (isObject(labels)) checkLabels(labels, report);
  if (isObject(annotations)) checkAnnotations(annotations, report);
  if (isArray(finalizers)) checkFinalizers(finalizers, report);
  if (isArray(ownerReferences)) checkOwners(ownerReferences.filter(isObject), report);
  if (isArray(managedFields)) checkManagedFields(managedFields.filter(isObject), report);
}

function checkLabels(labels: JsonObject, report: Report): void {
  for (const [key, value] of entries(labels)) {
    if (!isQualifiedName(key)) report(`the key ${notQualified}`, "labels", key);
    if (!labelValue.test(String(value))) report("must be up to 63 letters, digits, '-', '_' and '.'", "labels", key);
  }
}

function checkAnnotations(annotations: JsonObject, report: Report): void {
  let size = 0;
  for (const [key, value] of entries(annotations)) {
    if (!isQualifiedName(key.toLowerCase())) report(`the key ${notQualified}`, "annotations", key);
    size += utf8Length(key) + utf8Length(value);
  }
  if (size > 256 * 1024) report("must be at most 256 KiB in all", "annotations");
}

function checkFinalizers(finalizers: unknown[], report: Report): void {
  finalizers.forEach((finalizer, index) => {
    if (!isQualifiedName(String(finalizer))) report(notQualified, "finalizers", index);
  });
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    report("must not hold both orphan and foregroundDeletion", "finalizers");
  }
}

function checkOwners(owners: JsonObject[], report: Report): void {
  owners.forEach((owner, index) => {
    for (const key of ["kind", "name", "uid"]) {
      if (!owner[key]) report("must not be empty", "ownerReferences", index, key);
    }
    const apiVersion = String(owner["apiVersion"] ?? "");
    if (!/^([^/]*\/)?[^/]+$/.test(apiVersion)) report("must be VERSION or GROUP/VERSION", "ownerReferences", index, "apiVersion");
    if (/^\/?v1$/.test(apiVersion) && owner["kind"] === "Event") report("an Event cannot be an owner", "ownerReferences", index);
  });
  if (owners.filter((owner) => owner["controller"] === true).length > 1) report("must name at most one controller", "ownerReferences");
}

function checkManagedFields(managedFields: JsonObject[], report: Report): void {
  managedFields.forEach(({ operation, fieldsType = "FieldsV1", manager = "", subresource }, index) => {
    if (operation !== "Apply" && operation !== "Update") report("must be Apply or Update", "managedFields", index, "operation");
    if (fieldsType !== "FieldsV1") report("must be FieldsV1", "managedFields", index, "fieldsType");
    if (utf8Length(manager) > 128 || /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(String(manager))) {
      report("must be at most 128 bytes of printable text", "managedFields", index, "manager");
    }
    if (utf8Length(subresource) > 256) report("must be at most 256 bytes", "managedFields", index, "subresource");
  });
}
