// Package openapi reads OpenAPI, Swagger and JSON Schema documents into the model.
//
// A document goes through these steps:
//  1. Its named schemas, its root and its inline bodies are defined as types (reader.go, outline.go, bodies.go).
//  2. Each is read keyword for keyword, which defines the targets of its references too (keywords.go, resolve.go).
//  3. Null is decided for every schema, and endless cycles are refused (nulls.go).
//  4. allOf is flattened, and unions and their discriminators are found (simplify.go, unions.go, discriminator.go).
//  5. The types get their identifiers (names.go).
//
// Then the Kubernetes kinds of all documents are copied into a package for each group and version (groups.go).
package openapi

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/parallel"
)

// An Input is a document that [Recognize] took, and the file that holds it.
type Input struct {
	File     source.File
	Document document.Document
}

// Options holds the user's choices for documents.
type Options struct {
	// Edition picks the rules for names. Zero means the first.
	Edition int
	// Package replaces the package name that the file's name gives.
	Package string
	// Root names the root of a JSON Schema.
	Root string
	// Closed closes the objects that declare properties and say nothing of others.
	Closed bool
	// AllowRemoteRefs lets a $ref to a URL be followed.
	AllowRemoteRefs bool
	// Download, if set, fetches such a URL in place of [source.Download]. It is called from several goroutines.
	Download func(ctx context.Context, url string) ([]byte, error)
	// KeepsType and KeepsKind, if set, say what the user wants: what none of that needs is left out, with its
	// warnings. They are called from several goroutines.
	KeepsType func(*model.Package, *model.Type) bool
	KeepsKind func(*model.Kind) bool
}

// Load gives a package for each document, and one for each group and version of the kinds in them.
// Each Type has its SourceName, and as its Name the identifier that it should keep.
func Load(ctx context.Context, inputs []Input, options Options) ([]*model.Package, []diag.Diagnostic) {
	if len(inputs) == 0 {
		return nil, nil
	}
	if problems := append(options.check(), unknownVersions(inputs)...); problems != nil {
		return nil, problems
	}
	inputs = withoutRepeats(inputs)
	peers := schemasByID(inputs)
	documents := withoutParts(parallel.Map(inputs, func(in Input) *loaded { return load(ctx, in, peers, options) }))
	diagnostics := packageClashes(documents)
	var packages []*model.Package
	if diagnostics == nil && !slices.ContainsFunc(documents, (*loaded).failed) {
		packages, diagnostics = kindPackages(documents)
		packages = append(packages, parallel.Map(documents, func(d *loaded) *model.Package { return d.finish(options) })...)
	}
	for _, d := range documents {
		diagnostics = append(diagnostics, d.diagnostics...)
	}
	if options.Root != "" && !slices.ContainsFunc(documents, func(d *loaded) bool { return d.format.isJSONSchema() }) {
		diagnostics = append(diagnostics, diag.Warnf(diag.Position{}, "option", "",
			"--root has no effect: it names the root of a JSON Schema, and an OpenAPI document has none; to choose one schema, use --include"))
	}
	slices.SortFunc(packages, func(a, b *model.Package) int { return cmp.Compare(a.Path, b.Path) })
	return packages, diag.Sort(diagnostics)
}

func (o Options) check() []diag.Diagnostic {
	if o.Package != "" && !packageForm.MatchString(o.Package) {
		return []diag.Diagnostic{diag.Errorf(diag.Position{}, "option", "", "--package %q is not an identifier; use a letter, then letters, digits and underscores", o.Package)}
	}
	return nil
}

func unknownVersions(inputs []Input) []diag.Diagnostic {
	var problems []diag.Diagnostic
	for _, in := range inputs {
		if version := unknownVersion(in.Document.Root); version.Exists() {
			problems = append(problems, diag.Errorf(version.Pos(), "unknown-version", "",
				"crdbind cannot read %s %v; convert the document to OpenAPI 3.0 or 3.1, or Swagger 2.0", version.Label(), version.Value()))
		}
	}
	return problems
}

// withoutRepeats keeps one of a document that was given twice, by name and in its folder for example.
func withoutRepeats(inputs []Input) []Input {
	type identity struct {
		file string
		line int
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(slices.Clone(inputs), func(in Input) bool {
		id := identity{uriOf(in.File).String(), in.Document.Root.Pos().Line}
		defer func() { seen[id] = true }()
		return seen[id]
	})
}

// schemasByID holds the schemas that others of the run may refer to by URL, with no download. An $id that several
// have names none of them.
func schemasByID(inputs []Input) map[string]Input {
	byID, uses := map[string]Input{}, map[string]int{}
	for _, in := range inputs {
		format, _ := declaredFormat(in.Document.Root)
		if id := strings.TrimSuffix(in.Document.Root.Get(defaultDraft(format, in.Document.Root).idKeyword()).String(), "#"); id != "" {
			if byID[id], uses[id] = in, uses[id]+1; uses[id] > 1 {
				delete(byID, id)
			}
		}
	}
	return byID
}

// withoutParts drops the files that were found in a folder and turn out to be parts of an OpenAPI document.
func withoutParts(documents []*loaded) []*loaded {
	isPart := map[string]bool{}
	for _, d := range documents {
		for uri := range d.files {
			isPart[uri] = isPart[uri] || !d.format.isJSONSchema()
		}
	}
	return slices.DeleteFunc(documents, func(d *loaded) bool { return !d.Named && d.format.isJSONSchema() && isPart[uriOf(d.File).String()] })
}

func packageClashes(documents []*loaded) []diag.Diagnostic {
	slices.SortStableFunc(documents, func(a, b *loaded) int { return cmp.Compare(a.Name, b.Name) })
	var clashes []diag.Diagnostic
	first := map[string]*loaded{}
	for _, d := range documents {
		if other := first[d.pkg.Path]; other != nil {
			clashes = append(clashes, diag.Errorf(d.pkg.Document.Pos, "package-clash", "",
				"this document and %s would both be the package %q; generate each in a run of its own, with its own --package", other.Name, d.pkg.Path))
		} else {
			first[d.pkg.Path] = d
		}
	}
	return clashes
}
