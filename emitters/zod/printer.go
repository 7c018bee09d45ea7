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

	usesZod bool
	// helpers says what is imported from each run-time helper, and siblings which modules of the package are imported.
	helpers  map[string]importClause
	siblings map[*module]bool
	// declared holds the module's types whose schemas have been printed.
	declared map[*model.Type]bool
	// current is the type being declared, and coverSteps counts the schemas visited for its unevaluated keywords.
	current    *model.Type
	coverSteps int

	file     generator.File
	warnings []diag.Diagnostic
}

// An importClause has either a namespace or sorted names.
type importClause struct {
	namespace string
	names     []string
}

func (c importClause) String() string {
	if c.namespace != "" {
		return "* as " + c.namespace
	}
	return "{ " + strings.Join(c.names, ", ") + " }"
}

func printModule(m *module, options Options) *printer {
	p := &printer{
		module: m, layout: m.layout, options: options,
		helpers: map[string]importClause{}, siblings: map[*module]bool{}, declared: map[*model.Type]bool{},
	}
	p.parsed = typescript.Types{Name: func(t *model.Type) string { return p.namesOf(t).parsed }, Notes: typescript.RuleNotes}
	p.input = typescript.Types{Name: p.inputName, Input: true, Notes: typescript.RuleNotes}
	for _, t := range m.types {
		p.current, p.coverSteps = t, 0
		p.declareTypes(t)
		p.declareSchemas(t)
		p.declareAliases(t)
		p.declared[t] = true
	}
	if m.kind != nil {
		p.exportKind(m.kind)
	}
	if p.body.Len() == 0 {
		p.body.WriteString("export {};\n")
	}
	content := typescript.Content(p.imports(), p.body.String())
	p.file = generator.File{Path: m.path, Content: content, Package: p.layout.pkg, Kind: m.kind, Requires: []string{fmt.Sprintf("zod@%d", options.Major)}}
	return p
}

func (p *printer) imports() string {
	var b strings.Builder
	if p.usesZod {
		b.WriteString("import * as z from \"zod\";\n")
	}
	for _, helper := range slices.Sorted(maps.Keys(p.helpers)) {
		fmt.Fprintf(&b, "import %s from %s;\n", p.helpers[helper], typescript.ImportPath(p.module.path, runtimeFolder+helper+".ts"))
	}
	for _, m := range p.layout.modules {
		if p.siblings[m] {
			fmt.Fprintf(&b, "import * as %s from %s;\n", m.namespace, typescript.ImportPath(p.module.path, m.path))
		}
	}
	return b.String()
}

func (p *printer) importAll(helper, namespace string) {
	p.helpers[helper] = importClause{namespace: namespace}
}

func (p *printer) importName(helper, name string) {
	names := p.helpers[helper].names
	if i, found := slices.BinarySearch(names, name); !found {
		p.helpers[helper] = importClause{names: slices.Insert(names, i, name)}
	}
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.body, format, args...) }

// namesOf gives a type's names as this module refers to them.
func (p *printer) namesOf(t *model.Type) exports {
	names, home := p.layout.names[t][0], p.layout.home[t]
	if home == p.module {
		return names
	}
	p.siblings[home] = true
	from := home.namespace + "."
	return exports{from + names.parsed, from + names.input, from + names.schema, from + names.base}
}

// schemaName refers to a type's schema. Where that is needed before it is declared, it stands behind a lazy one.
func (p *printer) schemaName(t *model.Type) string {
	name := p.namesOf(t).schema
	if isEagerInCycle(p.current) && p.layout.home[t] == p.module && !p.declared[t] {
		return p.k("lazy", thunk(name))
	}
	return name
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
	p.importAll("index", "k")
	return call("k."+function, args...)
}

func (p *printer) warn(pos diag.Position, id, path, format string, args ...any) {
	p.warnings = append(p.warnings, diag.Warnf(pos, id, path, format, args...))
}
