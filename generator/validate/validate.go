// Package validate gives the API server's answer to the create or update of an object, with no server.
//
// It judges three sorts of kind. For custom resources, whose schemas come from a model, and for
// CustomResourceDefinitions, it does all that the server does. For Kubernetes' built-in kinds it checks types, unknown
// fields, metadata, and the required fields and enums that every server enforces, and leaves the rest to the server.
package validate

import (
	"fmt"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/builtin"
	"github.com/crdbind/crdbind/internal/kube/definition"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// Options says which server to stand in for.
type Options struct {
	// Kubernetes is the release whose built-in kinds are known, such as "1.34". Empty means the newest.
	Kubernetes string
}

// A Validator judges objects of the kinds of a model, CRDs, and built-in kinds. It is safe for concurrent use.
type Validator struct {
	builtIn *builtin.Release
	// custom has nil for a version that its CRD does not serve.
	custom map[versionedKind]*admission.Kind
}

type versionedKind struct{ apiVersion, kind string }

// New makes a validator for a model, loaded or shared, which may be nil. It is cheap: a schema's patterns and rules are
// compiled when an object first needs them. The only error is a release that is not known.
func New(m *model.Model, options Options) (*Validator, error) {
	release, err := builtin.Lookup(options.Kubernetes)
	if err != nil {
		return nil, err
	}
	v := &Validator{builtIn: release, custom: map[versionedKind]*admission.Kind{}}
	if m == nil {
		return v, nil
	}
	for _, k := range m.Unserved {
		v.custom[versionedKind{k.APIVersion(), k.Name}] = nil
	}
	for _, p := range m.Packages {
		for _, k := range p.Kinds {
			v.custom[versionedKind{k.APIVersion(), k.Name}] = admission.NewKind(k)
		}
	}
	return v, nil
}

// A Verdict says what the server does with an object.
type Verdict string

// The verdicts. An object is skipped when no schema is known for its kind.
const (
	Valid   Verdict = "valid"
	Invalid Verdict = "invalid"
	Skipped Verdict = "skipped"
)

// A Result is the server's answer under strict validation, which is kubectl's default.
type Result struct {
	Verdict Verdict
	Errors  []Error
	// Stored is a custom resource after pruning and defaulting. A CRD or a built-in object is here as it was given.
	Stored map[string]any
	// RulesSkipped is set when errors kept the CEL rules from running, as they do on the server. More errors may follow
	// once these are mended.
	RulesSkipped bool
}

// An Error is one cause of a refusal.
type Error struct {
	// Path is the field as the server spells it, such as "spec.perches[0].length".
	Path string `json:"path"`
	// Type is the server's type of cause, such as "FieldValueInvalid", or [UnknownField]. A value that the server
	// cannot decode has the type "BadRequest".
	Type    string `json:"type"`
	Message string `json:"message"`
	// Steps lists the keys (strings) and indexes (ints) that lead to the value. The last ones may be missing.
	Steps []any `json:"-"`
}

// UnknownField is the Type of an error that only strict validation gives. Otherwise the field is pruned.
const UnknownField = string(field.Unknown)

// Create judges a new object, which it leaves as it is. Its values count as the JSON that encoding/json makes of them,
// so they may be of any Go type.
func (v *Validator) Create(object map[string]any) Result { return v.judge(nil, object) }

// Update judges an object that replaces old, and leaves both as they are. With a nil old it is [Validator.Create].
// The stored object is taken to be of the same version, and needs none of its defaults.
func (v *Validator) Update(old, object map[string]any) Result { return v.judge(old, object) }

func (v *Validator) judge(old, object map[string]any) Result {
	object, errs := objectAsJSON(object)
	if errs == nil {
		old, errs = objectAsJSON(old)
	}
	if errs != nil {
		return answer(nil, errs)
	}
	apiVersion, _ := object["apiVersion"].(string)
	kind, _ := object["kind"].(string)
	if apiVersion == definition.APIVersion && kind == definition.Kind {
		return answer(object, request(old, object, definition.Create, definition.Update))
	}
	if k := v.builtIn.Kind(apiVersion, kind); k != nil {
		return answer(object, request(old, object, k.Create, k.Update))
	}
	k, declared := v.custom[versionedKind{apiVersion, kind}]
	if k != nil {
		admitted := request(old, object, k.Create, k.Update)
		result := answer(admitted.Stored, admitted.Errors)
		result.RulesSkipped = admitted.RulesSkipped
		return result
	}
	why := v.builtIn.Unserved(apiVersion, kind)
	if declared {
		why = fmt.Sprintf("the CRD of %s does not serve %s", kind, apiVersion)
	}
	if why == "" || apiVersion == "" {
		return Result{Verdict: Skipped}
	}
	return answer(object, field.Errors{field.Errorf(field.NewPath("apiVersion"), field.NotSupported, "%s", why)})
}

func request[T any](old, object map[string]any, create func(object map[string]any) T, update func(old, object map[string]any) T) T {
	if old == nil {
		return create(object)
	}
	return update(old, object)
}

func answer(stored map[string]any, errs field.Errors) Result {
	result := Result{Verdict: Valid, Stored: stored}
	for _, e := range errs {
		result.Verdict = Invalid
		result.Errors = append(result.Errors, Error{e.Path, string(e.Type), e.Message, e.At.Steps()})
	}
	return result
}
