package celrule

import (
	"fmt"
	"strings"
)

// VariableTypes gives the types of a Macro's Variables, or nil when it cannot range over its first argument.
func (e *Expr) VariableTypes() []*Type {
	over := e.Args[0].Type
	switch {
	case strings.HasPrefix(e.Name, "opt") != (over.Kind == Optional):
		return nil
	case over.Kind == Map && e.Name != "sortBy":
		return []*Type{over.Key, over.Elem}[:len(e.Variables)]
	case over.Kind == List || over.Kind == Optional:
		return []*Type{{Kind: Int}, over.Elem}[2-len(e.Variables):]
	}
	return nil
}

// declare gives the scope of a macro's body.
func (s *scope) declare(macro *Expr) (*scope, error) {
	types := macro.VariableTypes()
	if types == nil {
		return nil, fmt.Errorf("%s cannot range over a value of type %s", macro.Name, macro.Args[0].Type)
	}
	for i, name := range macro.Variables {
		s = s.with(name, types[i])
	}
	return s, nil
}

func inferMacro(e *Expr) (*Type, error) {
	if len(e.Args) == 3 {
		if err := expectBool(e.Args[1]); err != nil {
			return nil, err
		}
	}
	first, body := e.VariableTypes()[0], e.Args[len(e.Args)-1]
	switch e.Name {
	case "filter":
		return listOf(first), expectBool(body)
	case "map", "transformList":
		return listOf(body.Type), nil
	case "sortBy":
		return listOf(first), nil
	case "optMap":
		return optionalOf(body.Type), nil
	case "transformMap":
		return mapOf(first, body.Type), nil
	case "optFlatMap":
		return body.Type, expectExactly(body, Optional)
	case "transformMapEntry":
		return mapOf(body.Type.Key, body.Type.Elem), expectExactly(body, Map)
	}
	return &Type{Kind: Bool}, expectBool(body)
}
