// Walks the type of every schema that an index.ts exports beside the schema itself, and prints where the type promises
// a class of Zod that the schema does not have. Its last line counts the schemas that it met.

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { load } from "./load.mjs";

const isIndex = (path) => /^(?!node_modules).*(?<!_runtime)\/index\.ts$/.test(path);
const paths = readdirSync(".", { recursive: true }).filter(isIndex).map((path) => resolve(path));
const { z, modules } = load(paths);
const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2020.d.ts"], types: [] };
let program, checker, seenAtRenewal;
const classes = { ObjectSchema: "ZodObject", MapSchema: "ZodObject", Defaulted: "ZodDefault" };
const member = (type, name) => type.getProperty(name) && checker.getTypeOfSymbol(type.getProperty(name));
const seen = new Set();

function walk(type, schema, path) {
  const name = type.getSymbol()?.name;
  if (name === undefined || !(schema instanceof z[classes[name] ?? name])) return console.log(`${path} is typed as ${checker.typeToString(type)}`);
  if (seen.has(schema)) return;
  seen.add(schema);
  for (const field of member(type, "shape")?.getProperties() ?? []) walk(checker.getTypeOfSymbol(field), schema.shape[field.name], `${path}.${field.name}`);
  const inner = ["element", "valueType"].find((key) => member(type, key));
  if (inner) walk(member(type, inner), schema[inner], `${path}[]`);
  else if (member(type, "unwrap")) walk(member(type, "unwrap").getCallSignatures()[0].getReturnType(), schema.unwrap(), path);
}

// A checker keeps each type that it has worked out, which comes to 200 KB for a schema of Zod 3.
function renewChecker() {
  program = ts.createProgram(paths, options, undefined, program);
  checker = program.getTypeChecker();
  seenAtRenewal = seen.size;
}

for (const path of paths) {
  for (const [name, schema] of Object.entries(modules.get(path))) {
    if (!(schema instanceof z.ZodType)) continue;
    if (!checker || seen.size > seenAtRenewal + 5000) renewChecker();
    const symbol = checker.tryGetMemberInModuleExports(name, checker.getSymbolAtLocation(program.getSourceFile(path)));
    walk(checker.getTypeOfSymbol(symbol), schema, name);
    z.toJSONSchema?.(schema);
  }
}
console.log(seen.size);
