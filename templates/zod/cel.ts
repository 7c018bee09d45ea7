// What compiled CEL rules need of the language itself. A CEL error is an exception, and an empty optional is undefined.

export * from "./cel-access.js";
export * from "./cel-compare.js";
export * from "./cel-logic.js";
export * from "./cel-numbers.js";
