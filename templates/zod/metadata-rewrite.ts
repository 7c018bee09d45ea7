// The API server reads the metadata of an embedded resource into a Go struct, and stores what that writes back.

import { entries, isArray, isObject, isString, mapMembers, type JsonObject } from "./json.js";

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

export function rewriteMetadata(meta: JsonObject): JsonObject {
  return rewriteStruct(meta, {
    name: text,
    generateName: text,
    namespace: text,
    selfLink: text,
    uid: text,
    resourceVersion: text,
    generation: (value) => (value === 0 ? undefined : value),
    creationTimestamp: (value) => time(value) ?? undefined,
    deletionTimestamp: time,
    labels: textMap,
    annotations: textMap,
    ownerReferences: (value) => rewriteList(value, (reference) => reference),
    finalizers: (value) => rewriteList(value, (finalizer) => finalizer),
    managedFields: (value) => rewriteList(value, rewriteManagedFields),
  });
}
