package golang

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// typeOf gives the Go type of a schema's values, null aside.
func (p *plan) typeOf(s *model.Schema, path string) *goType {
	switch {
	case s.Bindings["go"] != "":
		return p.boundType(s, path)
	case s.Ref != nil:
		named := p.namedType(s.Ref)
		p.warnIfStricter(s.Ref)
		return named
	case p.isRawExtension(s):
		return upstreamType(kubetypes.RawExtension)
	}
	switch s.Form() {
	case model.IntOrStringForm:
		if p.followsConventions() && !allowsWideIntegers(s) {
			return upstreamType(kubetypes.IntOrString)
		}
		return basic(p.names.intOrString)
	case model.ListForm:
		return around(sliceShape, p.elementType(s.Items, model.JoinPath(path, "[]")))
	case model.MapForm:
		return p.mapType(s, path)
	}
	return p.scalarType(s)
}

// elementType gives the type of a list's items or a map's values.
func (p *plan) elementType(s *model.Schema, path string) *goType {
	if s == nil {
		return rawJSON
	}
	if keepsNull(s) {
		return p.typeOf(s, path).orNil()
	}
	return p.typeOf(s, path)
}

// mapType gives the map for an object's undeclared keys. It is typed when one schema describes them all.
func (p *plan) mapType(s *model.Schema, path string) *goType {
	values := s.AdditionalProperties
	if len(s.PatternProperties) > 0 {
		values = nil
		if len(s.PatternProperties) == 1 && s.Closed {
			values = s.PatternProperties[0].Schema
		}
	}
	return around(mapShape, p.elementType(values, model.JoinPath(path, "*")))
}

func (p *plan) scalarType(s *model.Schema) *goType {
	switch scalarType(s) {
	case model.Boolean:
		return basic("bool")
	case model.Number:
		return basic("float64")
	case model.Integer:
		return basic(integerType(s))
	case model.String:
		switch conventional := p.followsConventions() && len(s.Enum) == 0; {
		case conventional && s.Format == "date-time":
			return upstreamType(kubetypes.Time)
		case conventional && s.Format == "byte":
			return &goType{shape: bytesShape, name: "[]byte"}
		}
		return basic("string")
	}
	return rawJSON
}

func integerType(s *model.Schema) string {
	beyond32Bits := func(member any) bool { n, ok := member.(int64); return ok && n != int64(int32(n)) }
	switch {
	case s.Format == "int32" && !slices.ContainsFunc(s.Enum, beyond32Bits):
		return "int32"
	// The API server keeps every integer in an int64.
	case s.Format == "uint64" && s.Dialect == model.JSONSchema && s.Minimum != nil && *s.Minimum >= 0 && len(s.Enum) == 0:
		return "uint64"
	}
	return "int64"
}

// scalarType gives the one scalar type that a schema declares or that its enum implies, or else AnyType.
func scalarType(s *model.Schema) model.JSONType {
	switch s.Form() {
	case model.ScalarForm:
		return s.Type
	case model.AnyForm:
		var all []model.JSONType
		for _, member := range s.Enum {
			all = append(all, jsonTypeOf(member))
		}
		slices.Sort(all)
		if all = slices.Compact(all); len(all) == 1 || slices.Equal(all, []model.JSONType{model.Integer, model.Number}) {
			return all[len(all)-1]
		}
	}
	return model.AnyType
}

// jsonTypeOf gives AnyType for a value that is not a scalar.
func jsonTypeOf(value any) model.JSONType {
	if !jsonvalue.IsScalar(value) {
		return model.AnyType
	}
	return jsonvalue.TypeOf(value)
}

// keepsNull reports whether a null here is a value of its own.
func keepsNull(s *model.Schema) bool { return s.AcceptsNull() && !s.DropsNull() }

// allowsWideIntegers reports whether the schema names an integer that intstr.IntOrString has too few bits for.
func allowsWideIntegers(s *model.Schema) bool {
	wide := func(bound *float64) bool { return bound != nil && (*bound > math.MaxInt32 || *bound < math.MinInt32) }
	return s.Format == "int64" || wide(s.Minimum) || wide(s.Maximum)
}

var predeclaredScalar = regexp.MustCompile(`^(string|bool|u?int(8|16|32|64)?|float(32|64))$`)

// boundType reads the user's choice of type: "import/path.Type", or a predeclared one.
func (p *plan) boundType(s *model.Schema, path string) *goType {
	text := s.Bindings["go"]
	if predeclaredScalar.MatchString(text) {
		return basic(text)
	}
	dot := strings.LastIndexByte(text, '.')
	importPath, name := text[:max(dot, 0)], text[dot+1:]
	if module.CheckImportPath(importPath) != nil || !isExportedName(name) {
		p.diagnostics = append(p.diagnostics, diag.Errorf(s.Pos, "go-invalid-override", path,
			"%q is not a Go type; write an import path and an exported name, such as example.com/money.Amount", text))
		return rawJSON
	}
	return &goType{shape: boundShape, importPath: importPath, name: name}
}
