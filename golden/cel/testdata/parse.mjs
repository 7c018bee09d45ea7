// Usage: node parse.mjs DIR. Prints the issues that the schemas in DIR/gen find in each object of DIR/objects.json.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";

const dir = process.argv[2];
const objects = JSON.parse(readFileSync(join(dir, "objects.json"), "utf8"));
const versions = [...new Set(objects.map((object) => object.apiVersion))];

const contents = versions.map((version, i) => `export * as v${i} from "./gen/${version}/index.ts";`).join("\n");
const outfile = join(dir, "schemas.cjs");
buildSync({ stdin: { contents, resolveDir: dir }, outfile, bundle: true, format: "cjs", logLevel: "error" });
const packages = createRequire(import.meta.url)(outfile);

function issuesOf(object) {
  const schema = packages[`v${versions.indexOf(object.apiVersion)}`][`${object.kind}Schema`];
  return (schema.safeParse(object).error?.issues ?? []).map(({ path, message }) => ({ path: path.map(String), message }));
}

console.log(JSON.stringify(objects.map(issuesOf)));
