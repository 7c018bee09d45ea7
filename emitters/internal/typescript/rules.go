package typescript

import (
	"cmp"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/words"
)

// RuleNotes lists a schema's rules for its JSDoc. A use of a struct leaves them to the struct's own.
func RuleNotes(s *model.Schema) []string {
	if s.Ref != nil && IsStruct(s) {
		return nil
	}
	var notes []string
	s = s.Resolved()
	for _, rule := range s.Rules {
		label := "- Rule: "
		if celcheck.UpdateOnly(rule) {
			label = "- Rule (update-only, not checked here): "
		}
		notes = append(notes, label+words.Printable(strings.Join(strings.Fields(cmp.Or(rule.Message, rule.Rule)), " ")))
	}
	for _, branch := range s.AllOf {
		if branch.Ref == nil {
			notes = append(notes, RuleNotes(branch)...)
		}
	}
	return notes
}
