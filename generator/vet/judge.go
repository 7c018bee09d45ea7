package vet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/kube/field"
)

func (r *run) judge(ctx context.Context, o objects.Object, text *partText) Result {
	result := Result{
		APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name,
		Verdict: validate.Valid, Position: o.Root.Pos(), Errors: []Error{},
	}
	if !r.filter.keeps(o) {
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
	value, old := r.sent(o), r.stored.partner(o)
	request := func(v *validate.Validator) validate.Result {
		if result.Update = old.Root.Exists(); !result.Update {
			return v.Create(value)
		}
		// The server converts what it has stored to the version of the request.
		old.APIVersion = o.APIVersion
		return v.Update(r.sent(old), value)
	}
	validator := r.kinds.builtIn
	if !r.kinds.isBuiltIn(o) {
		defined := r.kinds.defined(ctx, o)
		version := defined.served(o.APIVersion)
		if version == nil {
			return r.unserved(o, defined, result)
		}
		if version.Deprecated {
			result.warnings = append(result.warnings, deprecation(o, version))
		}
		if old.Root.Exists() && old.APIVersion != o.APIVersion && version.Conversion != nil {
			result.warnings = append(result.warnings, diag.Warnf(o.Locate([]any{"apiVersion"}), "update-not-checked", "",
				"%s was %s, which only its webhook can convert, so it is checked as a create", result.subject(), old.APIVersion))
			old = objects.Object{}
		}
		validator = defined.validator
	}
	answer := request(validator)
	if answer.Verdict == validate.Skipped {
		result.Update = false
		return r.unserved(o, &definition{}, result)
	}
	return slices.DeleteFunc(answer.Errors, func(e validate.Error) bool {
		return r.IgnoreUnknownFields && e.Type == validate.UnknownField || ignores(r.IgnoreFields, o, e.Steps)
	})
}

// sent gives the object without the ignored fields.
func (r *run) sent(o objects.Object) map[string]any {
	value := o.Value()
	for _, path := range r.IgnoreFields {
		removeField(value, path)
	}
	return value
}

// unserved explains why no schema fits an object. Where its CRD is at hand, that is a refusal and no missing schema.
func (r *run) unserved(o objects.Object, defined *definition, result *Result) []validate.Error {
	if defined.versions != nil {
		return []validate.Error{cause("apiVersion", string(field.NotSupported), defined.whyUnserved(o))}
	}
	result.unjudged = noSchema
	missing, isSlip := r.kinds.whyMissing(o, defined)
	if !r.SkipMissingSchemas {
		return []validate.Error{missing}
	}
	if result.Verdict = validate.Skipped; isSlip {
		result.warnings = append(result.warnings, diag.Warnf(o.Locate(missing.Steps), "missing-schema", missing.Path, "%s", missing.Message))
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

func deprecation(o objects.Object, version *model.Kind) diag.Diagnostic {
	message := fmt.Sprintf("%s %s is deprecated; move to a version that is not", o.APIVersion, o.Kind)
	return diag.Warnf(o.Locate([]any{"apiVersion"}), "deprecated-version", "", "%s", cmp.Or(version.DeprecationWarning, message))
}
