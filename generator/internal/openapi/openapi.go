// Package openapi reads OpenAPI, Swagger and JSON Schema documents into the model.
package openapi

import (
	"context"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
)

// An Input is a document that [Recognize] took, and the file that holds it.
type Input struct {
	File     source.File
	Document document.Document
}

// Options holds the user's choices for documents.
type Options struct {
	// Package replaces the package name that the file's name gives.
	Package string
	// Root names the root of a JSON Schema.
	Root string
	// Closed closes the objects that declare properties and say nothing of others.
	Closed bool
	// AllowRemoteRefs lets a $ref to a URL be followed.
	AllowRemoteRefs bool
}

// Recognize reports whether a document is OpenAPI, Swagger or JSON Schema.
func Recognize(_ Input) bool {
	return false
}

// Load gives a package for each document, and one for each group and version of the kinds in them.
// Each Type has its SourceName, and as its Name the identifier that it should keep.
func Load(_ context.Context, _ []Input, _ Options) ([]*model.Package, []diag.Diagnostic) {
	return nil, nil
}
