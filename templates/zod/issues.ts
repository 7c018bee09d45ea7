import { isPresent } from "./json.js";

export type Path = (string | number)[];

export type Issue = {
  code: "custom";
  message: string;
  path: Path;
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

/** A test of a value, in the form that Zod's `superRefine` takes. */
export type Check = (value: unknown, context: Context) => void;

/** Reports a problem with the value, or with what is at `path` inside it. */
export type Report = (message: string, ...path: Path) => void;

/** Makes the check of one keyword, which concerns only the values that `applies` picks. */
export function keyword<T>(
  name: string,
  applies: (value: unknown) => value is T,
  test: (value: T, report: Report) => void,
): Check {
  return (value, context) => {
    if (!applies(value)) return;
    test(value, (message, ...path) => {
      const recheck = (view: (value: unknown) => unknown): void => test(view(value) as T, () => {});
      const params = Object.defineProperty({ keyword: name, depth: path.length, recheck }, "recheck", { enumerable: false });
      context.addIssue({ code: "custom", message, path, params });
    });
  };
}

/** Makes a check that refuses every value but null. */
export function refuse(name: string, message: string): Check {
  return keyword(name, isPresent, (_, report) => report(message));
}

export function issuesOf(check: Check, value: unknown): Issue[] {
  const issues: Issue[] = [];
  check(value, { addIssue: (issue) => issues.push(issue) });
  return issues;
}

/** Gives the context for checking a member or an item. */
export function inside(context: Context, step: string | number): Context {
  return { addIssue: (issue) => context.addIssue({ ...issue, path: [step, ...issue.path] }) };
}
