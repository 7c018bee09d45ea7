// Checks a manifest with its Zod schema, although some of its values are not known until Terraform runs.

import type { z } from "zod";
import type { Validator } from "./manifest.js";
import { isObject, type Fields, type Path } from "./values.js";

type Issue = z.core.$ZodIssue;

/** Gives the validator for a kind's schema. */
export function validator(schema: z.ZodType): Validator {
  return (manifest, overrides, isUnknown) => {
    const unknowns = new PathSet();
    const draft = copy(manifest, [], unknowns, isUnknown);
    markOverrides(draft, overrides, [], unknowns);
    if (unknowns.covers(["metadata", "generateName"]) && !get(draft, ["metadata", "name"])) unknowns.add(["metadata", "name"]);
    return findIssues(schema, draft, unknowns)
      .filter((issue) => !dependsOn(unknowns, issue))
      .map((issue) => ({ path: pathOf(issue), message: issue.message }));
  };
}

class PathSet {
  private readonly keys = new Set<string>();

  add(path: Path): void {
    this.keys.add(JSON.stringify(path.map(String)));
  }

  /** Whether the path is in the set, or leads into one that is. */
  covers(path: Path): boolean {
    return path.some((_, index) => this.keys.has(JSON.stringify(path.slice(0, index + 1).map(String))));
  }
}

/** Copies what will be sent, with a stand-in for each unknown value. */
function copy(value: unknown, path: Path, unknowns: PathSet, isUnknown: (value: unknown) => boolean): unknown {
  if (isUnknown(value) || (isObject(value) && Object.keys(value).some(isUnknown))) {
    unknowns.add(path);
    return "";
  }
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) {
    return value.filter((item) => item !== undefined).map((item, index) => copy(item, [...path, index], unknowns, isUnknown));
  }
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== undefined && member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, copy(member, [...path, key], unknowns, isUnknown)]));
}

/** cdktf merges what `addOverride` was given later on, by rules of its own, so those paths count as unknown. */
function markOverrides(draft: unknown, overrides: unknown, path: Path, unknowns: PathSet): void {
  if (!isObject(draft) || !isObject(overrides)) return;
  for (const [key, override] of Object.entries(overrides)) {
    if (isObject(draft[key]) && isObject(override) && override.constructor === Object) {
      markOverrides(draft[key], override, [...path, key], unknowns);
    } else {
      unknowns.add([...path, key]);
      draft[key] = "";
    }
  }
}

/**
 * Zod does not run an object's rules while a value in it has the wrong type. So each stand-in that Zod objects to is
 * replaced by what the issue asks for, until no more can be mended.
 */
function findIssues(schema: z.ZodType, draft: unknown, unknowns: PathSet): Issue[] {
  const tried = new Set<string>();
  for (;;) {
    const issues = schema.safeParse(draft).error?.issues ?? [];
    const before = tried.size;
    for (const issue of issues) {
      const path = pathOf(issue);
      const standIn = unknowns.covers(path) && path.length <= maxDepth ? standInFor(issue) : undefined;
      const attempt = JSON.stringify([path, standIn]);
      if (standIn !== undefined && !tried.has(attempt)) {
        tried.add(attempt);
        put(draft, path, standIn);
      }
    }
    if (tried.size === before) return issues;
  }
}

/** Ends the mending of a stand-in whose schema requires itself. */
const maxDepth = 200;

function standInFor(issue: Issue): unknown {
  if (issue.code === "invalid_value") return issue.values[0];
  if (issue.code === "invalid_union") return 0;
  const byType: Fields = { string: "", number: 0, int: 0, boolean: false, array: [], object: {}, record: {} };
  return issue.code === "invalid_type" ? byType[issue.expected] : undefined;
}

function get(root: unknown, path: Path): unknown {
  return path.reduce((value: unknown, step) => Reflect.get(Object(value), step), root);
}

function put(root: unknown, path: Path, value: unknown): void {
  Reflect.set(Object(get(root, path.slice(0, -1))), path[path.length - 1] ?? "", value);
}

function pathOf(issue: Issue): Path {
  return issue.path.filter((step) => typeof step !== "symbol");
}

/** What a generated check says about itself. */
interface CheckParams {
  readonly keyword?: string;
  /** How many steps of the issue's path lie inside the value that was checked. */
  readonly depth?: number;
  /** Runs the check again, on a view of that value. */
  readonly recheck?: (view: (value: unknown) => unknown) => void;
}

const keywordsAboutKeys = ["required", "minProperties", "maxProperties", "propertyNames"];

/** Whether the check behind an issue read an unknown value, so that its verdict could still change. */
function dependsOn(unknowns: PathSet, issue: Issue): boolean {
  const path = pathOf(issue);
  const { keyword = "", depth = 0, recheck }: CheckParams = Reflect.get(issue, "params") ?? {};
  const [outer, inner] = [path.slice(0, path.length - depth), path.slice(path.length - depth)];
  let depends = unknowns.covers(outer);
  if (depends || keywordsAboutKeys.includes(keyword)) return depends;
  recheck?.((checked) => {
    // Finding a duplicate reads every item, but only one that equals it can be the cause.
    const matters = (read: Path): boolean =>
      keyword !== "uniqueItems" || JSON.stringify(get(checked, read)) === JSON.stringify(get(checked, [...inner, ...read.slice(1)]));
    return watch(checked, [], (read) => (depends ||= unknowns.covers([...outer, ...read]) && matters(read)));
  });
  return depends;
}

/** Gives a view of a value that tells the path of everything that is read from it. */
function watch(value: unknown, path: Path, onRead: (path: Path) => void): unknown {
  if (typeof value !== "object" || value === null) return value;
  return new Proxy(value, {
    get(target, key) {
      if (typeof key === "symbol") return Reflect.get(target, key);
      onRead([...path, key]);
      return watch(Reflect.get(target, key), [...path, key], onRead);
    },
  });
}
