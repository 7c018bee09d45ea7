package cue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// typeComment gives only the start of a description that a field of the type has in full.
func (p *printer) typeComment(t *model.Type) []string {
	lines := comment(t.Schema)
	if end := slices.IndexFunc(lines, endsSentence); end >= 0 && p.describedByField[t] && t.SourceName == "" {
		lines = lines[:end+1]
	}
	if t.Kind != nil && t.Kind.Deprecated {
		lines = withParagraph(lines, "Deprecated: "+describe.Deprecation(t.Kind))
	}
	return withParagraph(lines, updateRules(t.Schema)...)
}

// fieldComment also gives a default that the definition leaves out.
func (p *printer) fieldComment(s *model.Schema) []string {
	lines := comment(s)
	if p.defaults.LeftOut(s) {
		lines = withParagraph(lines, "The server's default: "+describe.Value(s.Default))
	}
	return withParagraph(lines, updateRules(s)...)
}

// updateRules notes the rules that only an update runs, on a schema and on its items. A named type notes its own.
func updateRules(s *model.Schema) (notes []string) {
	for ; s != nil && s.Ref == nil; _, s = items(s) {
		for _, rule := range s.Rules {
			if celcheck.UpdateOnly(rule) {
				notes = append(notes, "Rule (update-only, not checked here): "+strings.Join(describe.Lines(cmp.Or(rule.Message, rule.Rule)), " "))
			}
		}
	}
	return notes
}

func endsSentence(line string) bool {
	return strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "e.g.") && !strings.HasSuffix(line, "i.e.")
}

// typesDescribedByFields finds the types whose description is also that of a field which refers to them.
func typesDescribedByFields(pkg *model.Package) map[*model.Type]bool {
	described := map[*model.Type]bool{}
	for _, t := range pkg.Types {
		for _, property := range t.Schema.Properties {
			if used := property.Schema.Ref; used != nil && used.Schema.Description == property.Schema.Description {
				described[used] = true
			}
		}
	}
	return described
}

// comment gives a schema's description, and what else it says that is no constraint.
func comment(s *model.Schema) []string {
	lines := describe.Lines(cmp.Or(s.Description, s.Title))
	if s.Default != nil && s.Dialect == model.JSONSchema {
		lines = withParagraph(lines, "Default: "+describe.Value(s.Default))
	}
	if s.Deprecated {
		lines = withParagraph(lines, "Deprecated.")
	}
	return lines
}

func withParagraph(lines []string, paragraph ...string) []string {
	if len(lines) > 0 && len(paragraph) > 0 {
		lines = append(lines, "")
	}
	return append(lines, paragraph...)
}
