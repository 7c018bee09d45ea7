package celrule

import (
	"slices"

	"github.com/crdbind/crdbind/internal/cel/celcheck"
)

// The variables that a rule starts with. On a create, only an optionalOldSelf rule reads OldSelf, and finds it empty.
const (
	Self    = celcheck.Self
	OldSelf = celcheck.OldSelf
)

// Op says what an expression is, and so which of its fields are set.
type Op int

// The sorts of expression.
const (
	// Literal is Value: nil, bool, int64, uint64, float64, string or []byte.
	Literal Op = iota
	// Variable is Name: self, oldSelf or a variable of a Macro.
	Variable
	// TypeName is the type called Name, as in type(self) == string.
	TypeName
	// Select is Args[0].Name, on an object or a map, with Name as it is spelt in JSON. When it is written ".?", or
	// Args[0] is itself optional, Optional is set and so is the result. A null field of an object counts as absent.
	Select
	// Has is has(Args[0].Name).
	Has
	// Call is the function or operator Name, applied to Args, of which a method's receiver is the first.
	// Operators are named as they are written, but for "?:", "[]", "[?]" and the unary "neg".
	// Args holds the whole of a chain of "&&" or "||".
	Call
	// ListLiteral is the list of Args.
	ListLiteral
	// MapLiteral is the map whose keys and values alternate in Args.
	MapLiteral
	// Macro is Args[0].Name(Variables..., Args[1:]...). Name is all, exists, exists_one, filter, map, sortBy, optMap,
	// optFlatMap, transformList, transformMap or transformMapEntry. With three Args, Args[1] is a filter.
	// One variable is a list's item or a map's key; two are the index or key, and the value.
	Macro
)

// An Expr is a node of a rule's expression.
type Expr struct {
	Op        Op
	Type      *Type
	Name      string
	Value     any
	Args      []*Expr
	Variables []string
	// Method is set for a Call that is written with a receiver.
	Method bool
	// Optional is set for a Select that may find nothing.
	Optional bool
	// Omittable is set for an optional that is an item or a value of a literal, written with "?" before it.
	Omittable bool
	// Overloads lists the forms of a Call that fit its arguments. Only an argument of kind Dyn makes it several.
	// It is empty for "?:", "&&" and "||".
	Overloads []*Overload
}

// Uses reports whether e reads a variable that is declared outside it.
func (e *Expr) Uses(variable string) bool {
	if e.Op == Variable {
		return e.Name == variable
	}
	args := e.Args
	if slices.Contains(e.Variables, variable) {
		args = args[:1]
	}
	return slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Uses(variable) })
}
