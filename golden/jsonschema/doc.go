// Package jsonschema tests the generated JSON Schemas with the programs that read them: kubeconform,
// yaml-language-server and Ajv.
package jsonschema
