// What the API server demands of the fields of metadata, beyond their types.

import { maxLength, pattern } from "./checks.js";
import { additionalProperties, allOf, items, propertyNames } from "./combinators.js";
import { keyword, unstated, type Check, type Report } from "./issues.js";
import { entries, isArray, isObject, isString, utf8Length, type JsonObject } from "./json.js";
import * as names from "./names.js";

export function follows(rule: names.Rule): Check {
  return allOf(...rule.patterns.map((expression) => pattern(expression, rule.words)), ...(rule.maxLength ? [maxLength(rule.maxLength)] : []));
}

/** The server tests a generateName with its end replaced. */
export function prefixFollows(rule: names.Rule): Check {
  const check = follows(rule);
  const masked = (prefix: string): string => (rule === names.pathSegment ? `${prefix}a` : prefix.replace(/[^]-$/, "a"));
  return { run: (value, context) => isString(value) && value !== "" && check.run(masked(value), context), state: unstated("it can start a name") };
}

/** Gives the checks of the fields that are alike in all metadata. */
export function commonRules(): { [field: string]: Check } {
  const annotationKey = follows(names.annotationKey);
  return {
    labels: allOf(propertyNames(follows(names.labelKey)), additionalProperties([], [], follows(names.labelValue))),
    annotations: allOf(
      propertyNames({ run: (key, context) => annotationKey.run(String(key).toLowerCase(), context), state: annotationKey.state }),
      keyword("metadata", isObject, checkAnnotationSize, unstated("they have at most 256 KiB in all")),
    ),
    finalizers: allOf(items(follows(names.labelKey)), keyword("metadata", isArray, checkFinalizers, unstated("they ask for one kind of deletion"))),
    ownerReferences: keyword("metadata", isArray, (owners, report) => checkOwners(owners.filter(isObject), report), unstated("each is complete")),
    managedFields: items(keyword("metadata", isObject, checkManagedFields, unstated("each is well formed"))),
  };
}

function checkAnnotationSize(annotations: JsonObject, report: Report): void {
  const size = entries(annotations).reduce((sum, [key, value]) => sum + utf8Length(key) + utf8Length(value), 0);
  if (size > names.maxAnnotationBytes) report("must be at most 256 KiB in all");
}

function checkFinalizers(finalizers: unknown[], report: Report): void {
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
  if (fieldsType !== "FieldsV1" && fieldsType !== "") report("must be FieldsV1", "fieldsType");
  if (utf8Length(manager) > 128 || /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(String(manager))) {
    report("must be at most 128 bytes of printable text", "manager");
  }
  if (utf8Length(subresource) > 256) report("must be at most 256 bytes", "subresource");
}
