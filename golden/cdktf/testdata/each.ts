// Synthesises each object. One that passes must also pass with a reference in place of any of its values.
import { TerraformVariable, Token } from "cdktf";
import { objects } from "./objects.js";
import { manifestOf, newStack, type Make } from "./synth.js";

const mostSubstitutions = 12;

function members(holder: any, path: string): [any, string, string][] {
  if (typeof holder !== "object") return [];
  return Object.keys(holder).flatMap((key) => [[holder, key, `${path}.${key}`], ...members(holder[key], `${path}.${key}`)]);
}

function outcome(make: Make) {
  const stack = newStack();
  const resource = make(stack, "object");
  const manifest = manifestOf(resource);
  const variable = new TerraformVariable(stack, "v", {});
  const all = members(resource.manifestInput, "");
  const chosen = all.filter((_, index) => index % Math.ceil(all.length / mostSubstitutions) === 0);
  const refused: string[] = [];
  for (const [holder, key, path] of chosen) {
    const value = holder[key];
    holder[key] = typeof value === "string" ? variable.stringValue : typeof value === "number" ? variable.numberValue : Token.asAny(variable.value);
    try {
      resource.toTerraform();
    } catch (error) {
      refused.push(`${path}: ${error}`);
    }
    holder[key] = value;
  }
  return { manifest, refused, substitutions: chosen.length };
}

const outcomes = objects.map((make) => {
  try {
    return outcome(make);
  } catch (error) {
    return { error: String(error) };
  }
});
console.log(JSON.stringify(outcomes));
