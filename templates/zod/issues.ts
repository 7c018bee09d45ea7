import { isPresent, type JsonObject } from "./json.js";

export type Path = (string | number)[];

export type Issue = {
  message: string;
  path: Path;
  /** The code and fields that Zod 4 has for such an issue. With them, Zod's locale words the message. */
  standard: JsonObject | undefined;
  params: {
    keyword: string;
    /** The value that was checked is at `path` less this many last steps. */
    depth: number;
    /** Runs the check again on a view of that value, for a caller who wants to learn what it reads. */
    recheck(view: (value: unknown) => unknown): void;
  };
};

export interface Context {
  addIssue(issue: Issue): void;
}

/** What a check needs in order to state itself in JSON Schema. */
export interface Converter {
  convert(schema: object): JsonObject;
  /** Collects the checks that JSON Schema cannot state. */
  readonly unstated: string[];
}

/** A test of a value. */
export interface Check {
  run(value: unknown, context: Context): void;
  state(converter: Converter): JsonObject;
}

/** Reports a problem with the value, or with what is at `path` inside it. */
export type Report = (message: string, ...path: Path) => void;

/** Makes the check of one keyword, which concerns only the values that `applies` picks. */
export function keyword<T>(
  name: string,
  applies: (value: unknown) => value is T,
  test: (value: T, report: Report) => void,
  state: Check["state"] = unstated(name),
  standard?: JsonObject,
): Check {
  function run(value: unknown, context: Context): void {
    if (!applies(value)) return;
    test(value, (message, ...path) => {
      const recheck = (view: (value: unknown) => unknown): void => test(view(value) as T, () => {});
      const params = Object.defineProperty({ keyword: name, depth: path.length, recheck }, "recheck", { enumerable: false });
      context.addIssue({ message, path, standard: standard && { ...standard, input: value }, params });
    });
  }
  return { run, state };
}

/** For a check of which JSON Schema can state nothing, or only a part. */
export function unstated(what: string, part: JsonObject = {}): Check["state"] {
  return (converter) => {
    converter.unstated.push(what);
    return part;
  };
}

/** Adds keywords to a JSON Schema. Those that it has already go under allOf. */
export function addKeywords(schema: JsonObject, { allOf, ...keywords }: JsonObject): JsonObject {
  if (schema["type"] === "number" && keywords["type"] === "integer") delete schema["type"];
  const branches = [schema["allOf"] ?? [], allOf ?? []].flat();
  if (Object.keys(keywords).some((key) => key in schema)) branches.push(keywords);
  else Object.assign(schema, keywords);
  if (branches.length > 0) schema["allOf"] = branches;
  return schema;
}

/** Makes a check that refuses every value but null. */
export function refuse(name: string, message: string): Check {
  return keyword(name, isPresent, (_, report) => report(message), () => ({ not: {} }));
}

export function issuesOf(check: Check, value: unknown): Issue[] {
  const issues: Issue[] = [];
  check.run(value, { addIssue: (issue) => issues.push(issue) });
  return issues;
}

/** Gives the context for checking a member or an item. */
export function inside(context: Context, step: string | number): Context {
  return { addIssue: (issue) => context.addIssue({ ...issue, path: [step, ...issue.path] }) };
}
