// Parses each value in a JSONL file with its schema, and prints the answers as JSON.

import { readFileSync } from "node:fs";
import { load } from "./load.mjs";

// Frozen, so that a schema which changes its input throws.
function freeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

const probes = readFileSync(process.argv[2], "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
const { modules } = load([...new Set(probes.map((probe) => probe.module))]);
const answers = probes.map(({ module, schema, value }) => {
  const { success, data, error } = modules.get(module)[schema].safeParse(freeze(value));
  return { accept: success, stored: data, detail: error?.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ") };
});
console.log(JSON.stringify(answers));
