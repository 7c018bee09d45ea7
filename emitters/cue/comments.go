package cue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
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
	return lines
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

func withParagraph(lines []string, paragraph string) []string {
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return append(lines, paragraph)
}
