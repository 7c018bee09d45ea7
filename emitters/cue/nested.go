package cue

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// A nesting says where the types of a document are in the nested layout.
type nesting struct {
	root *model.Type
	// labels holds the key under # of each type that has one. The others are written where they are used.
	labels map[*model.Type]string
}

func newNesting(pkg *model.Package) *nesting {
	n := &nesting{root: pkg.Document.Root.Ref, labels: map[*model.Type]string{}}
	uses := map[*model.Type]int{}
	var named, unnamed []*model.Type
	for _, t := range pkg.Types {
		t.Schema.Walk("", func(_ string, s *model.Schema) { uses[s.Ref]++ })
	}
	for _, t := range pkg.Types {
		switch {
		case t == n.root:
		case t.SourceName != "":
			named = append(named, t)
		case uses[t] != 1 && t.Schema.Form() != model.ScalarForm || t.Recursive:
			unnamed = append(unnamed, t)
		}
	}
	taken := map[string]bool{}
	for _, t := range slices.Concat(named, unnamed) {
		label := cmp.Or(t.SourceName, t.Name)
		for taken[label] {
			label += "." + t.Name
		}
		n.labels[t], taken[label] = label, true
	}
	return n
}

// printNested writes a JSON Schema as cue import does: one definition, which holds the others under the label #.
func (p *printer) printNested() {
	p.nesting = newNesting(p.pkg)
	root := p.nesting.root

	var body syntax.Struct
	for _, attribute := range [][]string{{"schema", p.pkg.Document.SchemaURI}, {"id", p.pkg.Document.ID}} {
		if attribute[1] != "" {
			body.Embed(syntax.Name(syntax.Attribute("jsonschema", attribute...)))
		}
	}
	p.embed(&body, root)
	types := slices.DeleteFunc(slices.Clone(p.pkg.Types), func(t *model.Type) bool { return p.nesting.labels[t] == "" })
	slices.SortFunc(types, func(a, b *model.Type) int { return cmp.Compare(p.nesting.labels[a], p.nesting.labels[b]) })
	for _, t := range types {
		body.Field(syntax.Within("#", p.definition(t, syntax.Label(p.nesting.labels[t]))))
	}

	var file syntax.Struct
	file.Field(syntax.Field{
		Comment: p.typeComment(root), Label: definitionName(root.Name), Value: body.Block(), Attributes: p.strayRules(root), Apart: true,
	})
	addAliases(&file, root)
	p.addFile(p.claim(root), nil, &file)
}

// embed makes a struct stand for a type: by the type's own fields, if they are all that there is to it.
func (p *printer) embed(body *syntax.Struct, t *model.Type) {
	s, at := t.Schema, rootOf(t)
	p.current = t
	if s.Ref == nil && s.Type == model.Object && !s.AcceptsNull() && !s.Never && s.Enum == nil && !hasCombinators(s) && len(p.objectLimits(s, at)) == 0 {
		p.members(body, s, at)
		return
	}
	at.definition = nil
	body.Embed(p.value(s, at))
}

// reference gives the expression that stands for a type.
func (p *printer) reference(t *model.Type) syntax.Expr {
	if p.nesting == nil || t == p.nesting.root {
		return definitionName(t.Name)
	}
	if label := p.nesting.labels[t]; label != "" {
		return syntax.Name("#." + syntax.Label(label).String())
	}
	p.strayRules(t)
	return p.value(t.Schema, anywhere(t.Path))
}
