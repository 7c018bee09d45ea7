package definition

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A Cause is a sort of [Refusal].
type Cause int

// The causes.
const (
	BadSchema Cause = iota
	BadDefault
	BadRule
	CostlyRule
	// BadSetting is anything outside the schemas: names, columns, scale, selectable fields, conversion.
	BadSetting
	// Immutable is a change of the scope or of a name that storage depends on.
	Immutable
	// StoredVersion is the removal of the version in which objects were stored.
	StoredVersion
)

// A Refusal is one reason for which the server does not take a CRD.
type Refusal struct {
	Cause Cause
	// Kind is the version that has the fault, or nil for the CRD as a whole. Of versions that are alike, it is the first.
	Kind *model.Kind
	// Path is a schema path, such as "spec.perches[].length".
	Path    string
	Pos     diag.Position
	Message string
	// InOld is set when the old CRD has the same fault, so that no v1 server can have taken it as it is either.
	InOld bool
}

// Refusals says why the server would refuse next in place of old, or as a new CRD if old is empty. Each lists all the
// versions of one CRD of a loaded model. Kinds that an OpenAPI document describes give none.
// Rules that are as in old are taken to be good, and are compiled only where the total cost may have passed its limit.
func Refusals(old, next []*model.Kind) []Refusal {
	stored, d := fromModel(old), fromModel(next)
	if d == nil {
		return nil
	}
	all := d.refusals(check(stored, d))
	if stored == nil {
		return all
	}
	if len(all) > 0 {
		earlier := stored.refusals(check(nil, stored))
		for i, r := range all {
			all[i].InOld = slices.ContainsFunc(earlier, func(e Refusal) bool { return e.Cause == r.Cause && e.Path == r.Path && e.Message == r.Message })
		}
	}
	for _, e := range changedNames(stored, d) {
		all = append(all, Refusal{Cause: Immutable, Pos: d.shared.DefinitionPos, Message: e.Path + " " + e.Message})
	}
	for _, e := range droppedVersions(stored, d) {
		all = append(all, Refusal{Cause: StoredVersion, Pos: d.shared.DefinitionPos, Message: e.Message})
	}
	return all
}

func fromModel(versions []*model.Kind) *definition {
	fromDocument := func(k *model.Kind) bool {
		return anyPart(k.Schema, func(s *model.Schema) bool { return s.Ref != nil || s.Dialect != model.Kubernetes })
	}
	if len(versions) == 0 || slices.ContainsFunc(versions, fromDocument) {
		return nil
	}
	d := &definition{shared: *versions[0], versions: versions, loaded: true}
	if d.shared.Conversion != nil {
		d.conversion = readConversion(node{value: d.shared.Conversion, errs: new(field.Errors)})
	}
	return d
}

func (d *definition) refusals(errs field.Errors) []Refusal {
	var all []Refusal
	for _, e := range errs.Sorted() {
		// These repeat another error under a second path.
		if e.Path != storedPath.String() && e.Path != "spec.version" {
			all = append(all, d.refusal(e))
		}
	}
	return all
}

// refusal follows the path of an error through the model, and puts what is left of it before the message.
func (d *definition) refusal(e field.Error) Refusal {
	r := Refusal{Cause: BadSetting, Pos: d.shared.DefinitionPos}
	steps := e.At.Steps()
	if len(steps) > 2 && steps[1] == "versions" {
		r.Kind, steps = d.versions[steps[2].(int)], steps[3:]
		r.Pos = r.Kind.Pos
	}
	if r.Kind != nil && r.Kind.Schema != nil && len(steps) > 1 && steps[0] == "schema" {
		var s *model.Schema
		s, r.Path, steps = descend(r.Kind.Schema, steps[2:])
		r.Cause, r.Pos = BadSchema, s.Pos
		switch inRule := len(steps) > 0 && steps[0] == rulesKey; {
		case e.Type == field.Forbidden && (len(steps) == 0 && r.Path == "" || inRule && len(steps) > 1):
			r.Cause = CostlyRule
		case inRule:
			r.Cause = BadRule
		case len(steps) > 0 && steps[0] == "default":
			r.Cause = BadDefault
		}
		if len(steps) > 1 && steps[0] == rulesKey {
			r.Pos, steps = s.Rules[steps[1].(int)].Pos, steps[2:]
		}
	}
	r.Message = strings.TrimPrefix(field.NewPath().Follow(steps).String()+": "+e.Message, ": ")
	return r
}

// descend follows the steps that lead from one schema to another, and gives the last schema, its path and the other steps.
func descend(s *model.Schema, steps []any) (*model.Schema, string, []any) {
	path := ""
	for len(steps) > 1 {
		var child *model.Schema
		step, taken := "", 1
		switch steps[0] {
		case "properties":
			step, taken = steps[1].(string), 2
			child = s.Property(step)
		case "items":
			step, child = "[]", s.Items
		case "additionalProperties":
			step, child = "*", s.AdditionalProperties
		}
		if child == nil {
			break
		}
		s, path, steps = child, model.JoinPath(path, step), steps[taken:]
	}
	return s, path, steps
}
