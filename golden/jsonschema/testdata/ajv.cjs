// Answers the questions on standard input: does this value fit that schema?
const fs = require("node:fs");
const Ajv7 = require("ajv").default;
const Ajv2020 = require("ajv/dist/2020").default;

const options = { strict: false, validateFormats: false, ownProperties: true, multipleOfPrecision: 9, inlineRefs: false, code: { optimize: false } };
const loaded = new Map();

function validator(file) {
  if (!loaded.has(file)) {
    const schema = JSON.parse(fs.readFileSync(file, "utf8"));
    const Ajv = schema.$schema.includes("2020") ? Ajv2020 : Ajv7;
    loaded.set(file, new Ajv(options).compile(schema));
  }
  return loaded.get(file);
}

const answers = JSON.parse(fs.readFileSync(0, "utf8")).map(({ file, value }) => {
  const validate = validator(file);
  const accept = validate(value);
  return { accept, detail: accept ? "" : validate.errors.map((e) => `${e.instancePath} ${e.message} (${e.schemaPath})`).join("; ") };
});
process.stdout.write(JSON.stringify(answers));
