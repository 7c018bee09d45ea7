// What the API server demands of an embedded resource's metadata, beyond its types.

import { minimum } from "./checks.js";
import { items, properties } from "./combinators.js";
import { keyword, type Check, type Report } from "./issues.js";
import { entries, isArray, isObject, isString, type JsonObject } from "./json.js";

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

export function metadataRules(): Check {
  const refuses = (bad: (text: string) => boolean, message: string): Check =>
    keyword("metadata", isString, (text, report) => {
      if (bad(text)) report(message);
    });
  return properties({
    name: refuses((name) => /^\.\.?$|[/%]/.test(name), "must not be '.' or '..', or hold '/' or '%'"),
    generateName: refuses((prefix) => /[/%]/.test(prefix), "must not hold '/' or '%'"),
    namespace: refuses((namespace) => !dnsLabel.test(namespace), "must be a lower-case RFC 1123 label"),
    generation: minimum(0),
    labels: keyword("metadata", isObject, checkLabels),
    annotations: keyword("metadata", isObject, checkAnnotations),
    finalizers: keyword("metadata", isArray, checkFinalizers),
    ownerReferences: keyword("metadata", isArray, (owners, report) => checkOwners(owners.filter(isObject), report)),
    managedFields: items(keyword("metadata", isObject, checkManagedFields)),
  });
}

function checkLabels(labels: JsonObject, report: Report): void {
  for (const [key, value] of entries(labels)) {
    if (!isQualifiedName(key)) report(`the key ${notQualified}`, key);
    if (!labelValue.test(String(value))) report("must be up to 63 letters, digits, '-', '_' and '.'", key);
  }
}

function checkAnnotations(annotations: JsonObject, report: Report): void {
  let size = 0;
  for (const [key, value] of entries(annotations)) {
    if (!isQualifiedName(key.toLowerCase())) report(`the key ${notQualified}`, key);
    size += utf8Length(key) + utf8Length(value);
  }
  if (size > 256 * 1024) report("must be at most 256 KiB in all");
}

function checkFinalizers(finalizers: unknown[], report: Report): void {
  finalizers.forEach((finalizer, index) => {
    if (!isQualifiedName(String(finalizer))) report(notQualified, index);
  });
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    report("must not hold both orphan and foregroundDeletion");
  }
}

function checkOwners(owners: JsonObject[], report: Report): void {
  owners.forEach((owner, index) => {
    for (const key of ["kind", "name", "uid"]) {
      if (!owner[key]) report("must not be empty", index, key);
    }
    const apiVersion = String(owner["apiVersion"] ?? "");
    if (!/^([^/]*\/)?[^/]+$/.test(apiVersion)) report("must be VERSION or GROUP/VERSION", index, "apiVersion");
    if (/^\/?v1$/.test(apiVersion) && owner["kind"] === "Event") report("an Event cannot be an owner", index);
  });
  if (owners.filter((owner) => owner["controller"] === true).length > 1) report("must name at most one controller");
}

function checkManagedFields({ operation, fieldsType = "FieldsV1", manager = "", subresource }: JsonObject, report: Report): void {
  if (operation !== "Apply" && operation !== "Update") report("must be Apply or Update", "operation");
  if (fieldsType !== "FieldsV1") report("must be FieldsV1", "fieldsType");
  if (utf8Length(manager) > 128 || /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(String(manager))) {
    report("must be at most 128 bytes of printable text", "manager");
  }
  if (utf8Length(subresource) > 256) report("must be at most 256 bytes", "subresource");
}
