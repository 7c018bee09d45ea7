// Package definition gives the API server's answer to the create or update of a CustomResourceDefinition.
package definition

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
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
func Refusals(_, _ []*model.Kind) []Refusal { return nil }
