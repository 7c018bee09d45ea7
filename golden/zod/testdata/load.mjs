import { buildSync } from "esbuild";
import { createRequire } from "node:module";

/** Gives the exports of each TypeScript file by its path, and the Zod that they use. */
export function load(paths) {
  const contents = paths.map((path, i) => `export * as m${i} from ${JSON.stringify(path)};`).join("\n") + `export * as z from "zod";`;
  const outfile = `${process.cwd()}/loaded.cjs`;
  buildSync({ stdin: { contents, resolveDir: process.cwd() }, bundle: true, platform: "node", outfile, logLevel: "error" });
  const bundle = createRequire(outfile)(outfile);
  return { z: bundle.z, modules: new Map(paths.map((path, i) => [path, bundle[`m${i}`]])) };
}
