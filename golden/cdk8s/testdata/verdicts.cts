// Synthesises each object of cases.jsonl, and prints the answers.
import { readFileSync } from "node:fs";
import { Testing } from "cdk8s";

const answers = readFileSync("cases.jsonl", "utf8").trimEnd().split("\n").map((line) => {
  const [suite, object] = JSON.parse(line);
  const Class = require(`./${suite}/${object.apiVersion}/index.js`)[object.kind[0].toUpperCase() + object.kind.slice(1)];
  try {
    new Class(Testing.chart(), "id", object).toJson();
    return { accept: true };
  } catch (error) {
    if (!String(error).includes("cannot be applied")) throw error;
    return { accept: false, detail: String(error) };
  }
});
console.log(JSON.stringify(answers));
