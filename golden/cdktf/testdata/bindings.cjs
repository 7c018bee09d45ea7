// Turns schema.json into the package @cdktn/provider-kubernetes, with kubernetes_manifest as its only resource.
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { generateProviderBindingsFromSchema } = require("@cdktn/provider-generator");

const [[address, schemas]] = Object.entries(JSON.parse(readFileSync("schema.json", "utf8")).provider_schemas);
const { provider, resource_schemas: { kubernetes_manifest } } = schemas;
const root = "node_modules/@cdktn/provider-kubernetes";

generateProviderBindingsFromSchema(`${root}/src`, {
  provider_schemas: { [address]: { provider, resource_schemas: { kubernetes_manifest } } },
  provider_versions: { [address]: "2.38.0" },
}).then(() => {
  const options = ["--ignoreConfig", "--noCheck", "--declaration", "--module", "commonjs", "--target", "es2020", "--outDir", `${root}/lib/manifest`];
  execFileSync("node", [process.argv[2], ...options, `${root}/src/providers/kubernetes/manifest/index.ts`], { stdio: "inherit" });
});
