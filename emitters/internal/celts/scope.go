package celts

import (
	"slices"
	"strconv"
	"strings"
)

// A scope is the variables at one point of an expression, and what is known there.
type scope struct {
	variables []variable
	// parameters lists the TypeScript names that are taken.
	parameters []string
	known      facts
}

type variable struct {
	name  string
	value code
	// isRaw is set when the value is as JSON has it.
	isRaw bool
}

func (s scope) with(name string, value code, isRaw bool) scope {
	s.variables = append([]variable{{name, value, isRaw}}, s.variables...)
	return s
}

func (s scope) lookup(name string) variable {
	return s.variables[slices.IndexFunc(s.variables, func(v variable) bool { return v.name == name })]
}

func (s scope) knowing(more facts) scope {
	s.known = slices.Concat(s.known, more)
	return s
}

// enclosed gives the scope inside a function, where TypeScript has forgotten which fields are present.
func (s scope) enclosed() scope {
	s.known = s.known.hidden()
	return s
}

// reserved has the names that a parameter cannot take, and the globals that compiled code uses.
var reserved = strings.Fields(`arguments await break case catch class const continue debugger default delete do else enum
	eval export extends false finally for function if implements import in instanceof interface let new null package private
	protected public return static super switch this throw true try typeof undefined var void while with yield
	_ BigInt Number String`)

// parameter gives a parameter that is named as nearly as can be as asked, and the scope that has it.
func (s scope) parameter(wanted string) (scope, code) {
	name, n := wanted, 1
	for _, taken := range s.parameters {
		if strings.TrimRight(taken, "0123456789") == wanted {
			n++
		}
	}
	isHelper := func(helper Import) bool { return helper.Namespace == name }
	for n = max(n, 2); slices.Contains(s.parameters, name) || slices.Contains(reserved, name) || slices.ContainsFunc(helperFiles, isHelper); n++ {
		name = wanted + strconv.Itoa(n)
	}
	s.parameters = append(slices.Clip(s.parameters), name)
	return s, code{text: name, place: name, isReference: true}
}

// lambda gives a function of one parameter.
func (s scope) lambda(name string, body func(scope, code) code) code {
	inner, parameter := s.enclosed().parameter(name)
	result := body(inner, parameter)
	return arrow("("+parameterList(result, parameter)+")", result)
}

func arrow(head string, body code) code {
	c := combine(loosest, body)
	c.text = head + " => " + body.text
	return c
}

// parameterList leaves out or marks the parameters that the body does not use, which tsc can be set to refuse.
func parameterList(body code, parameters ...code) string {
	var names []string
	for _, parameter := range slices.Backward(parameters) {
		if mentions(body.text, parameter.text) {
			names = append(names, parameter.text)
		} else if names != nil {
			names = append(names, "_")
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ", ")
}

// mentions reports whether source has name as a word that no dot leads to.
func mentions(source, name string) bool {
	separates := func(r rune) bool {
		return r != '_' && r != '.' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}
	for chain := range strings.FieldsFuncSeq(source, separates) {
		if first, _, _ := strings.Cut(strings.TrimPrefix(chain, "..."), "."); first == name {
			return true
		}
	}
	return false
}
