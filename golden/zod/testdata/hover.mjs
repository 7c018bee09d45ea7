// Prints the documentation that an editor shows for each name in main.ts that follows a /*?*/ mark.

import { readFileSync } from "node:fs";
import ts from "typescript";

const service = ts.createLanguageService({
  getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2020.d.ts"], types: [] }),
  getScriptFileNames: () => ["main.ts"],
  getScriptVersion: () => "1",
  getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(readFileSync(path, "utf8")),
  getCurrentDirectory: process.cwd,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  fileExists: ts.sys.fileExists,
  readFile: ts.sys.readFile,
});
for (const mark of readFileSync("main.ts", "utf8").matchAll(/\/\*\?\*\//g)) {
  const info = service.getQuickInfoAtPosition("main.ts", mark.index + mark[0].length);
  console.log([ts.displayPartsToString(info?.documentation), ...(info?.tags ?? []).map((tag) => `@${tag.name}`)].join(" "));
}
