// Parses each probe in a JSONL file with its schema, and prints the mismatches as JSON.

import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";

// Frozen, so that a schema which changes its input throws.
function freeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

function load(paths) {
  const contents = paths.map((path, i) => `export * as m${i} from ${JSON.stringify(path)};`).join("\n");
  const outfile = `${process.cwd()}/probes.cjs`;
  buildSync({ stdin: { contents, resolveDir: process.cwd() }, bundle: true, platform: "node", outfile, logLevel: "error" });
  const bundle = createRequire(outfile)(outfile);
  return new Map(paths.map((path, i) => [path, bundle[`m${i}`]]));
}

function difference(got, want, path = "") {
  if (isDeepStrictEqual(got, want)) return undefined;
  if (got && want && typeof got === "object" && typeof want === "object") {
    for (const key of Object.keys({ ...got, ...want })) {
      const found = difference(got[key], want[key], `${path}.${key}`);
      if (found) return found;
    }
  }
  return `${path} is ${JSON.stringify(got)} instead of ${JSON.stringify(want)}`;
}

function judge(schema, { value, accept, stored }) {
  const result = schema.safeParse(freeze(value));
  if (result.success === accept) return accept && stored !== undefined ? difference(result.data, stored) : undefined;
  return accept ? `refused: ${result.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ")}` : "accepted";
}

const probes = readFileSync(process.argv[2], "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
const modules = load([...new Set(probes.map((probe) => probe.module))]);
const mismatches = probes.flatMap((probe, index) => {
  const schema = modules.get(probe.module)[probe.schema];
  if (schema === undefined) throw new Error(`${probe.module} does not export ${probe.schema}`);
  const detail = judge(schema, probe);
  return detail === undefined ? [] : [{ index, label: probe.label, detail }];
});
console.log(JSON.stringify(mismatches));
