package vet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/kube/field"
)

func (r *run) judge(ctx context.Context, o objects.Object, text *partText) Result {
	result := Result{
		APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name,
		Verdict: validate.Valid, Position: o.Root.Pos(), Errors: []Error{},
	}
	if !r.filter.object(o) {
		result.Verdict, result.unjudged = validate.Skipped, filteredOut
		return result
	}
	if o.IsLocal() {
		result.Verdict, result.unjudged = validate.Skipped, local
		return result
	}
	causes := missingType(o)
	// With a separator missing, the value is a mixture of two objects, whose other errors would only mislead.
	if causes == nil && !slices.ContainsFunc(o.Repeats, joinsTwoObjects) {
		causes = r.ask(ctx, o, &result)
	}
	for _, cause := range causes {
		pos := o.Locate(cause.Steps)
		if cause.Type == validate.UnknownField {
			pos = o.At(cause.Steps).Pos()
		}
		result.Errors = append(result.Errors, Error{Error: cause, Position: pos})
	}
	if result.Errors = append(result.Errors, repeatedKeys(o)...); len(result.Errors) == 0 {
		return result
	}
	slices.SortStableFunc(result.Errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Position.Line, b.Position.Line), cmp.Compare(a.Position.Column, b.Position.Column))
	})
	for i, e := range result.Errors {
		result.Errors[i].excerpt = text.excerpt(e.Position)
	}
	result.Verdict, result.template = validate.Invalid, text.template()
	return result
}

// ask gives the server's causes, and notes in result how they were reached.
func (r *run) ask(ctx context.Context, o objects.Object, result *Result) []validate.Error {
	known, old := r.kinds.lookUp(ctx, o), r.stored.partner(o)
	version := known.served(o.APIVersion)
	if version == nil && known.versions != nil {
		return []validate.Error{cause("apiVersion", string(field.NotSupported), known.whyUnserved(o))}
	}
	if version != nil && version.Deprecated {
		message := fmt.Sprintf("%s %s is deprecated; move to a version that is not", o.APIVersion, o.Kind)
		result.warn(o.Locate([]any{"apiVersion"}), "deprecated-version", "%s", cmp.Or(version.DeprecationWarning, message))
	}
	var stored map[string]any
	switch {
	case !old.Root.Exists():
	case old.APIVersion != o.APIVersion && version != nil && version.Conversion != nil:
		result.warn(o.Locate([]any{"apiVersion"}), "update-not-checked",
			"%s was %s, which only its webhook can convert, so it is checked as a create", result.subject(), old.APIVersion)
	default:
		// The server converts what it has stored to the version of the request.
		old.APIVersion = o.APIVersion
		stored = r.sent(old)
	}
	answer := known.validator.Update(stored, r.sent(o))
	if answer.Verdict == validate.Skipped {
		return r.missingSchema(o, known, result)
	}
	causes := slices.DeleteFunc(answer.Errors, func(e validate.Error) bool {
		return r.IgnoreUnknownFields && e.Type == validate.UnknownField || ignores(r.IgnoreFields, o, e.Steps)
	})
	result.Update, result.rulesSkipped = stored != nil, answer.RulesSkipped
	if answer.RulesSkipped && len(causes) == 0 {
		result.warn(result.Position, "rules-not-checked", "the CEL rules of %s cannot run without a field that is ignored", result.subject())
	}
	return causes
}

// sent gives the object without the ignored fields.
func (r *run) sent(o objects.Object) map[string]any {
	value := o.Value()
	for _, path := range r.IgnoreFields {
		removeField(value, path)
	}
	return value
}

func (r *run) missingSchema(o objects.Object, known *definition, result *Result) []validate.Error {
	result.unjudged = noSchema
	if isReview(o) {
		result.Verdict = validate.Skipped
		return nil
	}
	missing, isSlip := r.kinds.whyMissing(o, known)
	if !r.SkipMissingSchemas {
		return []validate.Error{missing}
	}
	if result.Verdict = validate.Skipped; isSlip {
		result.warn(o.Locate(missing.Steps), "missing-schema", "%s", missing.Message)
	}
	return nil
}

func cause(key, errorType, message string) validate.Error {
	return validate.Error{Path: key, Type: errorType, Message: message, Steps: []any{key}}
}

func missingType(o objects.Object) []validate.Error {
	var causes []validate.Error
	for _, f := range []struct{ key, value, example string }{{"apiVersion", o.APIVersion, "apps/v1"}, {"kind", o.Kind, "Deployment"}} {
		if f.value == "" {
			causes = append(causes, cause(f.key, string(field.Required), fmt.Sprintf("every object needs this, as a string such as %q", f.example)))
		}
	}
	return causes
}

func (r *Result) warn(pos diag.Position, id, format string, args ...any) {
	r.warnings = append(r.warnings, diag.Warnf(pos, id, "", format, args...))
}
