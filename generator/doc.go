// Package generator turns Kubernetes CRDs and OpenAPI documents into code.
//
// A run has three steps:
//
//	sources ─▶ Load ─▶ model ─▶ Generate (share shapes, name, emit) ─▶ Output ─▶ Write, or Check
//
// [Load] reads sources into a model that follows them closely, which is what package diff compares. [Generate] gives
// each distinct shape one name, and hands that model to every [Emitter]. Nothing touches the disk until
// [Output.Write], so a failed run changes no file.
//
// Bad input gives an error of type diag.Errors, which lists every problem with its place.
package generator
