package vet

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/kube/field"
)

func joinsTwoObjects(r document.Repeat) bool { return r.IsTopLevel() && r.Steps[0] == "kind" }

// repeatedKeys gives an error for each, but only one for a missing separator.
func repeatedKeys(o objects.Object) []Error {
	repeats := o.Repeats
	if slices.ContainsFunc(repeats, joinsTwoObjects) {
		repeats = repeats[slices.IndexFunc(repeats, document.Repeat.IsTopLevel):][:1]
	}
	var all []Error
	for _, r := range repeats {
		var path *field.Path
		for _, step := range r.Steps {
			switch step := step.(type) {
			case string:
				path = path.Child(step)
			case int:
				path = path.Index(step)
			}
		}
		d := r.Diagnostic(diag.Error)
		all = append(all, Error{Error: validate.Error{Path: path.String(), Type: DuplicateKey, Message: d.Message, Steps: r.Steps}, Position: d.Pos})
	}
	return all
}
