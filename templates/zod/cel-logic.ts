// CEL's logic, in which an error does not matter when another operand settles the result.

/** Ends a rule with an error. */
export function fail(reason: string): never {
  throw new Error(reason);
}

/** Whether test gives the outcome for some item. The first error is thrown only when it does for none. */
function reaches<T>(outcome: boolean, items: readonly T[], test: (item: T, index: number) => boolean): boolean {
  const errors: unknown[] = [];
  const reached = items.some((item, index) => {
    try {
      return test(item, index) === outcome;
    } catch (error) {
      errors.push(error);
      return false;
    }
  });
  if (!reached && errors.length > 0) throw errors[0];
  return reached;
}

/** Like every, but an item that is false wins over one that throws. */
export function all<T>(items: readonly T[], test: (item: T, index: number) => boolean): boolean {
  return !reaches(false, items, test);
}

/** Like some, but an item that is true wins over one that throws. */
export function exists<T>(items: readonly T[], test: (item: T, index: number) => boolean): boolean {
  return reaches(true, items, test);
}

/** Like &&, but an operand that is false wins over one that throws. */
export function and(...operands: (() => boolean)[]): boolean {
  return all(operands, (operand) => operand());
}

/** Like ||, but an operand that is true wins over one that throws. */
export function or(...operands: (() => boolean)[]): boolean {
  return exists(operands, (operand) => operand());
}
