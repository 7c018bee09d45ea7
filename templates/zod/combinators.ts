// The keywords that are made of other checks. They only test a value: they prune nothing and fill in no default.

import { inside, issuesOf, keyword, type Check, type Issue } from "./issues.js";
import { entries, isArray, isObject, isPresent, own, type JsonObject } from "./json.js";
import { parse, type AnySchema } from "./schema.js";

export function passes(check: Check, value: unknown): boolean {
  return issuesOf(check, value).length === 0;
}

export function has(value: unknown, key: string): boolean {
  return isObject(value) && own(value, key) !== undefined;
}

/** Tests a value against a whole schema. */
export function matches(schema: AnySchema): Check {
  return keyword("$ref", isPresent, (value, report) => {
    for (const issue of parse(schema, value).issues) report(issue.message, ...issue.path);
  });
}

export function allOf(...checks: Check[]): Check {
  return (value, context) => {
    for (const check of checks) check(value, context);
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
  return keyword("anyOf", isPresent, (value, report) => {
    const failures: Issue[][] = [];
    for (const alternative of alternatives) {
      const issues = issuesOf(alternative, value);
      if (issues.length === 0) return;
      failures.push(issues);
    }
    report(`must match at least one alternative: ${explain(failures)}`);
  });
}

export function oneOf(...alternatives: Check[]): Check {
  return keyword("oneOf", isPresent, (value, report) => {
    const results = alternatives.map((alternative) => issuesOf(alternative, value));
    const matched = results.filter((issues) => issues.length === 0).length;
    if (matched === 0) report(`must match exactly one alternative: ${explain(results)}`);
    if (matched > 1) report(`must match exactly one alternative, but matches ${matched}`);
  });
}

export function not(check: Check): Check {
  return keyword("not", isPresent, (value, report) => {
    if (passes(check, value)) report("must not match the schema under `not`");
  });
}

/** JSON Schema's if, then and else. */
export function when(condition: Check, then: Check, otherwise?: Check): Check {
  return (value, context) => {
    if (isPresent(value)) (passes(condition, value) ? then : otherwise)?.(value, context);
  };
}

/** Tests an object only if it has the key. */
export function whenPresent(key: string, check: Check): Check {
  return (value, context) => {
    if (has(value, key)) check(value, context);
  };
}

/** Tests each member of an object with the check that `choose` gives for its key, if it gives one. */
function members(choose: (key: string, object: JsonObject) => Check | undefined): Check {
  return (value, context) => {
    if (!isObject(value)) return;
    for (const [key, member] of entries(value)) choose(key, value)?.(member, inside(context, key));
  };
}

export function properties(checks: { [key: string]: Check }): Check {
  return members((key) => own(checks, key));
}

export function patternProperties(pattern: RegExp, check: Check): Check {
  return members((key) => (pattern.test(key) ? check : undefined));
}

/** Tests the members that other keywords do not cover: additionalProperties and unevaluatedProperties. */
export function otherProperties(covered: (key: string, object: JsonObject) => boolean, check: Check): Check {
  return members((key, object) => (covered(key, object) ? undefined : check));
}

export function propertyNames(check: Check): Check {
  return keyword("propertyNames", isObject, (object, report) => {
    for (const [key] of entries(object)) {
      for (const issue of issuesOf(check, key)) report(`the key ${issue.message}`, key);
    }
  });
}

/** Tests each item of a list with the check that `choose` gives for its index, if it gives one. */
function elements(choose: (index: number, list: unknown[]) => Check | undefined): Check {
  return (value, context) => {
    if (isArray(value)) value.forEach((item, index) => choose(index, value)?.(item, inside(context, index)));
  };
}

export function prefixItems(...checks: Check[]): Check {
  return elements((index) => checks[index]);
}

export function items(check: Check): Check {
  return elements(() => check);
}

/** Tests the items that other keywords do not cover: those after a prefix, and unevaluatedItems. */
export function otherItems(covered: (index: number, list: unknown[]) => boolean, check: Check): Check {
  return elements((index, list) => (covered(index, list) ? undefined : check));
}

export function contains(check: Check, least: number, most: number = Infinity): Check {
  return keyword("contains", isArray, (list, report) => {
    const found = list.filter((item) => passes(check, item)).length;
    if (found < least) report(`must contain at least ${least} of the wanted items, but contains ${found}`);
    if (found > most) report(`must contain at most ${most} of the wanted items, but contains ${found}`);
  });
}
