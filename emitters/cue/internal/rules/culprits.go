package rules

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/cue/internal/logic"
	"github.com/crdbind/crdbind/emitters/cue/internal/syntax"
	"github.com/crdbind/crdbind/generator/model"
)

// A read is a field that a rule selects. It comes after the read of its owner.
type read struct {
	owner, field syntax.Expr
	required     bool
}

func (t *translator) noteRead(owner syntax.Expr, s *model.Schema, name string) {
	field := syntax.Select(owner, name)
	if !slices.ContainsFunc(t.reads, func(r read) bool { return r.field.Is(field) }) {
		t.reads = append(t.reads, read{owner, field, s.Requires(name) && s.Property(name).Default == nil})
	}
}

// culprits gives the innermost fields that must have been written for the rule to be broken.
func (t *translator) culprits(broken *logic.Condition) []syntax.Expr {
	written := []syntax.Expr{t.self}
	var innermost []syntax.Expr
	for _, r := range t.reads {
		if slices.ContainsFunc(written, r.owner.Is) && (r.required || broken.Implies(logic.Exists(r.field))) {
			written, innermost = append(written, r.field), append(slices.DeleteFunc(innermost, r.owner.Is), r.field)
		}
	}
	return innermost
}
