// Package validate gives the API server's answer to the create or update of an object, with no server.
package validate

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// Options says which server to stand in for.
type Options struct {
	// Kubernetes is the release whose built-in kinds are known, such as "1.34". Empty means the newest.
	Kubernetes string
}

// A Validator judges objects of the kinds of a model. It is safe for concurrent use.
type Validator struct {
	kinds map[[2]string]*admission.Kind
}

// New makes a validator for a model as it is loaded.
func New(m *model.Model, _ Options) (*Validator, error) {
	v := &Validator{kinds: map[[2]string]*admission.Kind{}}
	for _, p := range m.Packages {
		for _, k := range p.Kinds {
			v.kinds[[2]string{k.APIVersion(), k.Name}] = admission.NewKind(k)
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
	// Stored is the object after pruning and defaulting.
	Stored map[string]any
}

// An Error is one cause of a refusal.
type Error struct {
	// Path is the field as the server spells it, such as "spec.perches[0].length".
	Path string `json:"path"`
	// Type is the server's type of cause, such as "FieldValueInvalid", or [UnknownField].
	Type    string `json:"type"`
	Message string `json:"message"`
	// Steps lists the keys (strings) and indexes (ints) that lead to the value. The last ones may be missing.
	Steps []any `json:"-"`
}

// UnknownField is the Type of an error that only strict validation gives. Otherwise the field is pruned.
const UnknownField = string(field.Unknown)

// Create judges a new object, which it leaves as it is.
func (v *Validator) Create(object map[string]any) Result { return v.judge(nil, object) }

// Update judges an object that replaces old, and leaves both as they are.
func (v *Validator) Update(old, object map[string]any) Result { return v.judge(old, object) }

func (v *Validator) judge(old, object map[string]any) Result {
	apiVersion, _ := object["apiVersion"].(string)
	name, _ := object["kind"].(string)
	kind := v.kinds[[2]string{apiVersion, name}]
	if kind == nil {
		return Result{Verdict: Skipped}
	}
	var answer admission.Result
	if old == nil {
		answer = kind.Create(object)
	} else {
		answer = kind.Update(old, object)
	}
	result := Result{Verdict: Valid, Stored: answer.Stored}
	for _, e := range answer.Errors {
		result.Verdict = Invalid
		result.Errors = append(result.Errors, Error{e.Path, string(e.Type), e.Message, e.At.Steps()})
	}
	return result
}
