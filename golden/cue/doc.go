// Package cue tests the CUE output by evaluating it: against the API server's own code for CRDs, and against an
// independent validator for OpenAPI and JSON Schema documents.
package cue
