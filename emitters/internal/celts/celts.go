// Package celts compiles a CEL rule to TypeScript that calls the run-time helpers in templates/zod/cel*.ts.
package celts

import (
	"errors"

	"github.com/crdbind/crdbind/emitters/internal/celrule"
	"github.com/crdbind/crdbind/generator/model"
)

// A Compiled rule is the members of an object of the helper type cel.Rule<T>, where T is the parsed type of the
// rule's schema, without null or undefined.
type Compiled struct {
	// Members holds each "key: value", on one line with no comma after it.
	Members []string
	// Imports is sorted, and lists the helpers that Members uses.
	Imports []Import
	// MessageError says why the rule's messageExpression was left out, in which case its message stands in.
	MessageError error
}

// An Import is a helper file that code needs as `import * as Namespace`. The file may import other helpers.
type Import struct {
	// Namespace is "cel", or starts with it.
	Namespace string
	// File is the name in templates/zod, without ".ts".
	File string
}

// Compile compiles a rule that is not [celrule.UpdateOnly]. See [celrule.Analyze] for self, and for the error.
func Compile(rule model.Rule, self *model.Schema) (*Compiled, error) {
	if _, err := celrule.Analyze(rule, self); err != nil {
		return nil, err
	}
	return nil, errors.New("the compiler is not written yet")
}
