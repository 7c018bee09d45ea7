// Package celts compiles a CEL rule to TypeScript that calls the run-time helpers in templates/zod/cel*.ts.
//
// An error is an exception, and an empty optional is undefined. The compiler follows what each test proves, so that
// a field behind has() is read directly, and a helper appears only where JavaScript's own operator would differ.
package celts

import (
	"fmt"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celrule"
)

// A Compiled rule is the members of an object of the helper type Rule<T>, where T is the parsed type of the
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

// Compile compiles a rule that applies to a create. See [celrule.Analyze] for self, and for the error.
func Compile(rule model.Rule, self *model.Schema) (*Compiled, error) {
	analyzed, err := celrule.Analyze(rule, self)
	if err != nil {
		return nil, err
	}
	test, err := function(analyzed.Test, celrule.Bool, none)
	if err != nil {
		return nil, err
	}
	compiled := &Compiled{
		Members:      []string{"test: " + test.text, "message: " + typescript.String(analyzed.Message)},
		MessageError: analyzed.MessageError,
	}
	used := test.helpers
	if analyzed.MessageExpression != nil {
		var message code
		message, compiled.MessageError = function(analyzed.MessageExpression, celrule.String, failure("no such attribute(s): oldSelf"))
		if compiled.MessageError == nil {
			compiled.Members = append(compiled.Members, "messageExpression: "+message.text)
			used |= message.helpers
		}
	}
	if len(analyzed.FieldPath) > 0 {
		compiled.Members = append(compiled.Members, "fieldPath: ["+typescript.Strings(analyzed.FieldPath)+"]")
	}
	compiled.Imports = used.imports()
	return compiled, nil
}

// A compiler holds what is known of one whole expression.
type compiler struct {
	comparisons
	// failing remembers, for a chain of && or ||, which operands can throw.
	failing map[*celrule.Expr][]bool
	// err is the first reason why the expression cannot be compiled.
	err error
}

// function compiles an expression to a function of self.
func function(e *celrule.Expr, result celrule.Kind, oldSelf code) (code, error) {
	c := &compiler{comparisons: findComparisons(e), failing: map[*celrule.Expr][]bool{}}
	compiled := scope{}.with(celrule.OldSelf, oldSelf, false).lambda(celrule.Self, func(s scope, self code) code {
		return c.typed(s.with(celrule.Self, self, true), e, result)
	})
	return compiled, c.err
}

// refuse records why the expression cannot be compiled, and gives code to carry on with.
func (c *compiler) refuse(format string, args ...any) code {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	return failure("")
}

// helperFiles lists the helpers by namespace, in order.
var helperFiles = []Import{
	{"cel", "cel"}, {"celBytes", "cel-bytes"}, {"celFormat", "cel-format"}, {"celLists", "cel-lists"},
	{"celNet", "cel-net"}, {"celPrint", "cel-print"}, {"celQuantity", "cel-quantity"}, {"celSemver", "cel-semver"},
	{"celText", "cel-text"}, {"celTime", "cel-time"}, {"celUrl", "cel-url"},
}

// A helperSet has a bit for each of helperFiles.
type helperSet uint

// helpersIn finds the helpers that a template calls.
func helpersIn(template string) helperSet {
	var set helperSet
	for i, helper := range helperFiles {
		if strings.Contains(template, helper.Namespace+".") {
			set |= 1 << i
		}
	}
	return set
}

func (set helperSet) imports() []Import {
	var imports []Import
	for i, helper := range helperFiles {
		if set&(1<<i) != 0 {
			imports = append(imports, helper)
		}
	}
	return imports
}
