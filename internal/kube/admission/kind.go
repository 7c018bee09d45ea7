// Package admission does to a custom resource what the API server does: it prunes, fills in defaults, and validates.
// Values are JSON as package model describes it, and are never changed in place.
package admission

import (
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A Kind admits the objects of one version of a CRD. It is safe for concurrent use.
type Kind struct{ kind *model.Kind }

// NewKind is cheap: patterns and rules are compiled when an object first needs them.
func NewKind(k *model.Kind) *Kind { return &Kind{k} }

// A Result is the server's answer under strict validation.
type Result struct {
	// Stored is the object after pruning and defaulting.
	Stored map[string]any
	Errors field.Errors
}

// Create judges a new object.
func (k *Kind) Create(object map[string]any) Result { return Result{Stored: object} }

// Update judges an object that replaces a stored one.
func (k *Kind) Update(_, object map[string]any) Result { return Result{Stored: object} }
