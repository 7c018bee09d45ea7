package zod

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// A printer writes one module. Its methods give expressions as text, and note the imports and warnings they lead to.
type printer struct {
	module  *module
	layout  *layout
	options Options
	// parsed and input print the two types of a schema.
	parsed, input typescript.Types
	body          strings.Builder

	usesZod, usesShared bool
	// helpers maps an import clause to the run-time helper that it is from.
	helpers map[string]string
	// current is the type being declared, and coverSteps counts the schemas visited for its unevaluated keywords.
	current    *model.Type
	coverSteps int

	file     generator.File
	warnings []diag.Diagnostic
}

func printModule(m *module, options Options) *printer {
	p := &printer{module: m, layout: m.layout, options: options, helpers: map[string]string{}}
	p.parsed = typescript.Types{Name: func(t *model.Type) string { return p.namesOf(t).parsed }, Notes: typescript.RuleNotes}
	p.input = typescript.Types{Name: p.inputName, Input: true, Notes: typescript.RuleNotes}
	for _, t := range m.types {
		p.current, p.coverSteps = t, 0
		p.declareTypes(t)
		p.declareSchemas(t)
		p.declareAliases(t)
	}
	if m.kind != nil {
		p.exportKind(m.kind)
	}
	if p.body.Len() == 0 {
		p.body.WriteString("export {};\n")
	}
	content := slices.Concat([]byte(p.imports()), []byte(p.body.String()))
	p.file = generator.File{Path: m.path, Content: content, Package: p.layout.pkg, Kind: m.kind, Requires: []string{fmt.Sprintf("zod@%d", options.Major)}}
	return p
}

func (p *printer) imports() string {
	var b strings.Builder
	if p.usesZod {
		b.WriteString("import * as z from \"zod\";\n")
	}
	byHelper := func(a, b string) int { return strings.Compare(p.helpers[a], p.helpers[b]) }
	for _, clause := range slices.SortedFunc(maps.Keys(p.helpers), byHelper) {
		fmt.Fprintf(&b, "import %s from %s;\n", clause, typescript.ImportPath(p.module.path, runtimeFolder+p.helpers[clause]+".ts"))
	}
	if p.usesShared {
		fmt.Fprintf(&b, "import * as shared from %s;\n", p.sharedPath())
	}
	return b.String()
}

func (p *printer) sharedPath() string {
	return typescript.ImportPath(p.module.path, p.layout.shared.path)
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.body, format, args...) }

// namesOf gives a type's names as this module refers to them.
func (p *printer) namesOf(t *model.Type) exports {
	names := p.layout.names[t][0]
	if p.layout.home[t] == p.module {
		return names
	}
	p.usesShared = true
	return exports{"shared." + names.parsed, "shared." + names.input, "shared." + names.schema, "shared." + names.base}
}

func (p *printer) inputName(t *model.Type) string {
	if p.layout.defaulted[t] {
		return p.namesOf(t).input
	}
	return p.namesOf(t).parsed
}

// z gives a call of one of Zod's functions.
func (p *printer) z(function string, args ...string) string {
	p.usesZod = true
	return call("z."+function, args...)
}

// k gives a call of one of the run-time helpers.
func (p *printer) k(function string, args ...string) string {
	p.helpers["* as k"] = "index"
	return call("k."+function, args...)
}

func (p *printer) warn(pos diag.Position, id, path, format string, args ...any) {
	p.warnings = append(p.warnings, diag.Warnf(pos, id, path, format, args...))
}
