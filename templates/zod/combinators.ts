// The keywords that are made of other checks. They only test a value: they prune nothing and fill in no default.

import { addKeywords, inside, issuesOf, keyword, unstated, type Check, type Converter, type Issue, type Report } from "./issues.js";
import { entries, isArray, isObject, isPresent, once, own, type JsonObject } from "./json.js";
import { parse } from "./schema.js";

export function passes(check: Check, value: unknown): boolean {
  return issuesOf(check, value).length === 0;
}

export function has(value: unknown, key: string): boolean {
  return isObject(value) && own(value, key) !== undefined;
}

/** Tests a value against a whole schema. */
export function matches(schema: object): Check {
  const test = (value: unknown, report: Report): void => {
    for (const issue of parse(schema, value).issues) report(issue.message, ...issue.path);
  };
  // Zod completes the converted schema later on, so it must not be copied.
  return keyword("$ref", isPresent, test, (converter) => ({ allOf: [converter.convert(schema)] }));
}

export function allOf(...checks: Check[]): Check {
  return {
    run(value, context) {
      for (const check of checks) check.run(value, context);
    },
    state: (converter) => checks.reduce((schema, check) => addKeywords(schema, check.state(converter)), {}),
  };
}

/** Builds a check on first use. */
export function deferred(build: () => Check): Check {
  const check = once(build);
  return { run: (value, context) => check().run(value, context), state: (converter) => check().state(converter) };
}

function stateAll(checks: Check[], converter: Converter): unknown[] {
  return checks.map((check) => {
    const schema = check.state(converter);
    const { allOf } = schema;
    return Object.keys(schema).length === 1 && isArray(allOf) && allOf.length === 1 ? allOf[0] : schema;
  });
}

/** For a keyword that would refuse valid values if one of its parts were stated too loosely. */
function exactly(checks: Check[], state: (schemas: unknown[]) => JsonObject): Check["state"] {
  return (converter) => {
    const before = converter.unstated.length;
    const schemas = stateAll(checks, converter);
    return converter.unstated.length === before ? state(schemas) : {};
  };
}

/** Says what keeps each alternative from matching. */
function explain(failures: Issue[][]): string {
  const longest = 200;
  const reasons = failures.flatMap((issues) => issues.slice(0, 1)).map(({ path, message }) => {
    const reason = `${path.join(".")} ${message}`.trim();
    return reason.length > longest ? `${reason.slice(0, longest)}…` : reason;
  });
  return [...new Set(reasons)].join("; or ");
}

export function anyOf(...alternatives: Check[]): Check {
  const test = (value: unknown, report: Report): void => {
    const failures: Issue[][] = [];
    for (const alternative of alternatives) {
      const issues = issuesOf(alternative, value);
      if (issues.length === 0) return;
      failures.push(issues);
    }
    report(`must match at least one alternative: ${explain(failures)}`);
  };
  return keyword("anyOf", isPresent, test, (converter) => ({ anyOf: stateAll(alternatives, converter) }));
}

export function oneOf(...alternatives: Check[]): Check {
  const test = (value: unknown, report: Report): void => {
    const results = alternatives.map((alternative) => issuesOf(alternative, value));
    const matched = results.filter((issues) => issues.length === 0).length;
    if (matched === 0) report(`must match exactly one alternative: ${explain(results)}`);
    if (matched > 1) report(`must match exactly one alternative, but matches ${matched}`);
  };
  return keyword("oneOf", isPresent, test, exactly(alternatives, (oneOf) => ({ oneOf })));
}

export function not(check: Check): Check {
  const test = (value: unknown, report: Report): void => {
    if (passes(check, value)) report("must not match the schema under `not`");
  };
  return keyword("not", isPresent, test, exactly([check], ([not]) => ({ not })));
}

/** JSON Schema's if, then and else. */
export function when(condition: Check, then: Check, otherwise: Check = allOf()): Check {
  return {
    run: (value, context) => isPresent(value) && (passes(condition, value) ? then : otherwise).run(value, context),
    state: exactly([condition, then, otherwise], (schemas) => ({ if: schemas[0], then: schemas[1], else: schemas[2] })),
  };
}

/** Tests an object only if it has the key. */
export function whenPresent(key: string, check: Check): Check {
  return {
    run: (value, context) => has(value, key) && check.run(value, context),
    state: (converter) => ({ if: { type: "object", required: [key] }, then: check.state(converter) }),
  };
}

/** Tests each member of an object with the check that `choose` gives for its key, if it gives one. */
function members(choose: (key: string, object: JsonObject) => Check | undefined, state: Check["state"]): Check {
  return {
    run(value, context) {
      if (!isObject(value)) return;
      for (const [key, member] of entries(value)) choose(key, value)?.run(member, inside(context, key));
    },
    state,
  };
}

export function properties(checks: { [key: string]: Check }): Check {
  return members(
    (key) => own(checks, key),
    (converter) => ({ properties: Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, check.state(converter)])) }),
  );
}

export function patternProperties(pattern: RegExp, check: Check): Check {
  return members(
    (key) => (pattern.test(key) ? check : undefined),
    (converter) => ({ patternProperties: { [pattern.source]: check.state(converter) } }),
  );
}

/** Tests the members whose keys are not among the names, and match none of the patterns. */
export function additionalProperties(names: string[], patterns: RegExp[], check: Check): Check {
  const free = (keyword: string, keys: string[]): JsonObject =>
    keys.length > 0 ? { [keyword]: Object.fromEntries(keys.map((key) => [key, {}])) } : {};
  return members(
    (key) => (names.includes(key) || patterns.some((pattern) => pattern.test(key)) ? undefined : check),
    (converter) => {
      const declared = { ...free("properties", names), ...free("patternProperties", patterns.map((pattern) => pattern.source)) };
      // The keyword reads its neighbours, so it gets a branch of its own.
      return { allOf: [{ ...declared, additionalProperties: check.state(converter) }] };
    },
  );
}

export function unevaluatedProperties(evaluated: (key: string, object: JsonObject) => boolean, check: Check): Check {
  return members((key, object) => (evaluated(key, object) ? undefined : check), unstated("unevaluatedProperties"));
}

export function propertyNames(check: Check): Check {
  const test = (object: JsonObject, report: Report): void => {
    for (const [key] of entries(object)) {
      for (const issue of issuesOf(check, key)) report(`the key ${issue.message}`, key);
    }
  };
  return keyword("propertyNames", isObject, test, (converter) => ({ propertyNames: check.state(converter) }));
}

/** Tests each item of a list with the check that `choose` gives for its index, if it gives one. */
function elements(choose: (index: number, list: unknown[]) => Check | undefined, state: Check["state"]): Check {
  return {
    run: (value, context) => isArray(value) && value.forEach((item, index) => choose(index, value)?.run(item, inside(context, index))),
    state,
  };
}

/** Tests the first items of a list each with its own check, and the others with `rest`. */
export function prefixItems(prefix: Check[], rest: Check = allOf()): Check {
  return elements(
    (index) => prefix[index] ?? rest,
    (converter) => ({ allOf: [{ prefixItems: stateAll(prefix, converter), items: rest.state(converter) }] }),
  );
}

export function items(check: Check): Check {
  return elements(() => check, (converter) => ({ allOf: [{ items: check.state(converter) }] }));
}

export function unevaluatedItems(evaluated: (index: number, list: unknown[]) => boolean, check: Check): Check {
  return elements((index, list) => (evaluated(index, list) ? undefined : check), unstated("unevaluatedItems"));
}

export function contains(check: Check, least: number, most: number = Infinity): Check {
  const test = (list: unknown[], report: Report): void => {
    const found = list.filter((item) => passes(check, item)).length;
    if (found < least) report(`must contain at least ${least} of the wanted items, but contains ${found}`);
    if (found > most) report(`must contain at most ${most} of the wanted items, but contains ${found}`);
  };
  const state = exactly([check], ([contains]) => ({ contains, minContains: least, ...(most < Infinity && { maxContains: most }) }));
  return keyword("contains", isArray, test, state);
}
