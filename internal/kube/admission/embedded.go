package admission

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// Resources checks the apiVersion, kind and metadata of the embedded resources in a value, and nothing else.
func Resources(s *model.Schema, value any) field.Errors {
	var errs field.Errors
	pruned := s.Prune(value, nil)
	walk(s, pruned, nil, func(s *model.Schema, value any, at *field.Path) { decodeResource(s, value, at, &errs) })
	if !errs.Has(field.BadRequest) {
		walk(s, pruned, nil, func(s *model.Schema, value any, at *field.Path) { checkResource(s, value, at, &errs) })
	}
	return errs.Sorted()
}
