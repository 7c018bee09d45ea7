package cue

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/cue/internal/stored"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// The files that a package has beside those of its kinds.
const (
	sharedFile  = "types"
	helpersFile = "helpers"
)

// A printer renders one package.
type printer struct {
	emitter
	pkg  *model.Package
	name string
	// defaults says which ones the definitions leave to the server.
	defaults *stored.Defaults
	// sizedByCheck holds the lists and maps whose least size is a check.
	sizedByCheck map[*model.Schema]bool
	// testedByCheck holds the schemas whose enum and combinators are checks on a copy with defaults.
	testedByCheck map[*model.Schema]bool
	// nesting is nil in the flat layout.
	nesting *nesting
	// current is the type whose definition is being printed.
	current *model.Type
	// checks holds those of each struct type, and ruled the schemas whose rules these account for.
	checks map[*model.Schema]*checks
	ruled  map[*model.Schema]bool
	// unionTypes caches [printer.typesOf], since unions can share their variants at every level.
	unionTypes map[*model.Schema][]model.JSONType
	// describedByField is as [typesDescribedByFields] gives it.
	describedByField map[*model.Type]bool
	// locals holds the hidden definitions that tuples need.
	locals     []syntax.Field
	localCount int

	folder   filename.Folder
	uses     []string
	files    []generator.File
	warnings []diag.Diagnostic
}

func newPrinter(e emitter, pkg *model.Package) *printer {
	return &printer{
		emitter:          e,
		defaults:         stored.NewDefaults(pkg, e.options.OmitDefaults),
		testedByCheck:    map[*model.Schema]bool{},
		sizedByCheck:     map[*model.Schema]bool{},
		pkg:              pkg,
		name:             syntax.PackageName(path.Base(pkg.Path)),
		checks:           map[*model.Schema]*checks{},
		ruled:            map[*model.Schema]bool{},
		unionTypes:       map[*model.Schema][]model.JSONType{},
		describedByField: typesDescribedByFields(pkg),
		folder:           filename.Folder{sharedFile: true, helpersFile: true},
	}
}

// lowerCaseKind matches the kinds whose names can be a definition's, and cannot be a type's.
var lowerCaseKind = regexp.MustCompile(`^[a-z]\w*$`)

// printFlat gives each kind a file with the types that only it uses, and puts the rest in the shared file.
func (p *printer) printFlat() {
	byOwner := map[*model.Kind][]*model.Type{}
	for _, t := range p.pkg.Types {
		if t.Schema.Ref == nil && t.Schema.Form() == model.StructForm {
			p.checks[t.Schema] = p.checksOf(t)
		}
		if t.Kind != nil && p.pkg.Document == nil {
			byOwner[t.Kind] = slices.Insert(byOwner[t.Kind], 0, t)
		} else {
			byOwner[t.Owner] = append(byOwner[t.Owner], t)
		}
	}
	for _, kind := range p.pkg.Kinds {
		file, t := p.definitions(byOwner[kind]), kind.Schema.Ref
		if lowerCaseKind.MatchString(kind.Name) {
			addAlias(file, kind.Name, t, "The kind's own spelling of #"+t.Name+".")
		}
		p.addFile(p.claim(t), kind, file)
	}
	if len(byOwner[nil]) > 0 || len(p.pkg.Kinds) == 0 {
		p.addFile(sharedFile, nil, p.definitions(byOwner[nil]))
	}
}

// claim names the file of a type. CUE gives a meaning to names that end in _tool or _test, so it has no underscore.
func (p *printer) claim(t *model.Type) string {
	return p.folder.Claim(strings.ReplaceAll(strings.ToLower(t.Name), "_", "-"))
}

func (p *printer) definitions(types []*model.Type) *syntax.Struct {
	var file syntax.Struct
	for _, t := range types {
		file.Field(p.definition(t, definitionName(t.Name)))
		addAliases(&file, t)
	}
	return &file
}

func definitionName(name string) syntax.Expr { return syntax.Name("#" + name) }

func (p *printer) definition(t *model.Type, label syntax.Expr) syntax.Field {
	p.current = t
	alternatives := p.alternatives(t.Schema, rootOf(t))
	value := either(alternatives)
	if text := value.String(); len(text) > syntax.Width && !strings.Contains(text, "\n") && len(alternatives) > 1 {
		value = syntax.Column(alternatives...)
	}
	return syntax.Field{Comment: p.typeComment(t), Label: label, Value: syntax.Aliased(value), Attributes: p.strayRules(t), Apart: true}
}

func addAliases(file *syntax.Struct, t *model.Type) {
	for _, alias := range t.Aliases {
		addAlias(file, alias, t, "An earlier name of #"+t.Name+".")
	}
}

func addAlias(file *syntax.Struct, name string, t *model.Type, comment string) {
	file.Field(syntax.Field{Comment: []string{comment}, Label: definitionName(name), Value: definitionName(t.Name), Apart: true})
}

func (p *printer) addFile(stem string, kind *model.Kind, file *syntax.Struct) {
	for _, local := range p.locals {
		file.Field(local)
	}
	p.locals = nil
	p.uses = append(p.uses, file.Uses()...)
	p.addContent(stem, kind, file.File(p.name))
}

func (p *printer) addContent(stem string, kind *model.Kind, content []byte) {
	p.files = append(p.files, generator.File{Path: path.Join(p.pkg.Path, stem+".cue"), Content: content, Package: p.pkg, Kind: kind})
}

func (p *printer) warn(pos diag.Position, id, path, format string, args ...any) {
	p.warnings = append(p.warnings, diag.Warnf(pos, id, path, format, args...))
}
