// Package admission does to a custom resource what the API server does: it prunes, fills in defaults, and validates.
// Values are JSON as package model describes it, and are never changed in place.
package admission

import (
	"maps"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celcheck"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// A Kind admits the objects of one version of a CRD. It is safe for concurrent use.
type Kind struct {
	kind *model.Kind
	// resource is the kind's schema as pruning and rules see it.
	resource *model.Schema
	metadata meta.Rules
	checker  Checker
}

// NewKind is cheap: patterns and rules are compiled when an object first needs them.
func NewKind(k *model.Kind) *Kind {
	return &Kind{kind: k, resource: celcheck.Resource(k.Schema), metadata: meta.Rules{Name: formats.Subdomain, Namespaced: k.Scope != model.Cluster}}
}

// A Result is the server's answer under strict validation.
type Result struct {
	// Stored is the object after pruning and defaulting, without the metadata that the server makes up.
	Stored map[string]any
	Errors field.Errors
	// RulesSkipped is set when the kind has rules, and errors kept the server from running them.
	RulesSkipped bool
}

// Store gives an object as the server reads it from a request or from storage. The errors are its unknown fields, and
// what keeps it from being decoded.
func (k *Kind) Store(object map[string]any) (map[string]any, field.Errors) {
	// The root's metadata is decoded as it was sent, before its nulls are dropped.
	metadata, errs := meta.Decode(object["metadata"], field.NewPath("metadata"))
	for _, key := range []string{"uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink"} {
		delete(metadata, key)
	}
	if !k.metadata.Namespaced {
		delete(metadata, "namespace")
	}
	body := make(map[string]any, len(object)+1)
	maps.Copy(body, object)
	body["metadata"] = metadata
	stored, more := k.checker.Store(k.resource, body)
	return stored.(map[string]any), append(errs, more...)
}

// Prune gives what is left of a stored object when it is read through this version. It fills in no default.
func (k *Kind) Prune(object map[string]any) map[string]any {
	return k.resource.Prune(object, nil).(map[string]any)
}

// Create judges a new object.
func (k *Kind) Create(object map[string]any) Result {
	stored, errs := k.Store(object)
	if k.kind.StatusSubresource {
		delete(stored, "status")
	}
	if errs.Has(field.BadRequest) {
		return Result{Stored: stored, Errors: errs.Sorted()}
	}
	metadata := metadataOf(stored)
	errs = append(errs, k.metadata.Create(metadata)...)
	if name := meta.NameOnCreate(metadata); name != "" && metadata["name"] == nil {
		metadata["name"] = name
		defer delete(metadata, "name")
	}
	return k.validate(nil, stored, errs)
}

// Update judges an object that replaces a stored one. An error in a value that has not changed is mostly excused,
// which Kubernetes calls ratcheting.
func (k *Kind) Update(old, object map[string]any) Result {
	old, _ = k.Store(old)
	return k.Replace(old, object)
}

// Replace is [Kind.Update] for a stored object that is taken as it is, as one is that has another version's defaults.
func (k *Kind) Replace(old, object map[string]any) Result {
	stored, errs := k.Store(object)
	if errs.Has(field.BadRequest) {
		return Result{Stored: stored, Errors: errs.Sorted()}
	}
	if k.kind.StatusSubresource {
		delete(stored, "status")
		if status, present := old["status"]; present {
			stored["status"] = status
		}
	}
	return k.validate(old, stored, append(errs, k.metadata.Update(metadataOf(old), metadataOf(stored))...))
}

func metadataOf(stored map[string]any) map[string]any {
	metadata, _ := stored["metadata"].(map[string]any)
	return metadata
}

func (k *Kind) validate(old, stored map[string]any, errs field.Errors) Result {
	var changes *correlation
	if old != nil {
		changes = &correlation{schema: k.resource, old: old, value: stored, isRoot: true}
	}
	errs, skipped := k.checker.validate(k.resource, stored, changes, append(errs, k.scale(stored)...), true)
	for i, e := range errs {
		if e.Schema == k.resource {
			errs[i].Schema = k.kind.Schema.Resolved()
		}
	}
	return Result{stored, errs, skipped}
}

func (k *Kind) scale(stored map[string]any) (errs field.Errors) {
	for _, f := range k.kind.ScaleFields() {
		if problem := scaleProblem(stored, f); problem != "" {
			errs = append(errs, field.Error{Path: "." + strings.Join(f.Path, "."), At: field.NewPath(f.Path...), Type: field.Invalid,
				Message: problem + ", because the scale subresource reads it"})
		}
	}
	return errs
}

func scaleProblem(value any, f model.ScaleField) string {
	for _, key := range f.Path {
		object, isObject := value.(map[string]any)
		if !isObject && value != nil {
			return "must lie within an object"
		}
		var present bool
		if value, present = object[key]; !present {
			return ""
		}
	}
	if _, isText := value.(string); f.Type == model.String && !isText {
		return "must be a string"
	}
	if count, isWhole := value.(int64); f.Type == model.Integer && (!isWhole || count < 0 || count > model.MaxReplicas) {
		return "must be a whole number from 0 to 2147483647, not " + field.Describe(value)
	}
	return ""
}
