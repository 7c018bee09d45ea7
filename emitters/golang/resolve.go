package golang

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// A site is where a schema is used, with the name and owner that a type for it would have.
type site struct {
	path, name string
	owner      *model.Kind
}

func siteOf(t *model.Type) site { return site{t.Path, t.Name, t.Owner} }

// inside gives the site one step further in.
func (s site) inside(step, word string) site {
	return site{model.JoinPath(s.path, step), s.name + word, s.owner}
}

func (s site) items() site  { return s.inside("[]", "Item") }
func (s site) values() site { return s.inside("*", "Value") }

// typeOf gives the Go type of a schema's values, null aside.
func (p *plan) typeOf(s *model.Schema, at site) *goType {
	switch {
	case s.Bindings["go"] != "":
		return p.boundType(s, at.path)
	case s.Ref != nil:
		named := p.namedType(s.Ref)
		p.warnIfStricter(s.Ref)
		return named
	case p.isRawExtension(s):
		return upstreamType(kubetypes.RawExtension)
	}
	switch s.Form() {
	case model.IntOrStringForm:
		if p.followsConventions(s) && s.Format != "int64" && !kubetypes.BoundsPass32Bits(s) {
			return upstreamType(kubetypes.IntOrString)
		}
		return basic(p.names.intOrString)
	case model.ListForm:
		return around(sliceShape, p.elementType(s.Items, at.items(), true))
	case model.MapForm:
		return p.mapType(s, at)
	}
	return p.scalarType(s, at.path)
}

// isOwnIntOrString tells the helper of that name from intstr.IntOrString.
func (p *plan) isOwnIntOrString(t *goType) bool {
	return t.importPath == "" && t.name == p.names.intOrString
}

// elementType gives the type of a list's items or a map's values.
func (p *plan) elementType(s *model.Schema, at site, isItem bool) *goType {
	if s == nil {
		return rawJSON
	}
	typ := p.markableElement(s, p.typeOf(s, at), at, isItem)
	if keepsNull(s) {
		return typ.orNil()
	}
	return typ
}

// mapType gives the map for an object's undeclared keys. It is typed when one schema describes them all.
func (p *plan) mapType(s *model.Schema, at site) *goType {
	values := s.AdditionalProperties
	if len(s.PatternProperties) > 0 {
		values = nil
		if len(s.PatternProperties) == 1 && s.Closed {
			values = s.PatternProperties[0].Schema
		}
	}
	return around(mapShape, p.elementType(values, at.values(), false))
}

func (p *plan) scalarType(s *model.Schema, path string) *goType {
	switch scalarType(s) {
	case model.Boolean:
		return basic("bool")
	case model.Number:
		return basic("float64")
	case model.Integer:
		return p.integerType(s, path)
	case model.String:
		switch conventional := p.followsConventions(s) && len(s.Enum) == 0; {
		case conventional && s.Format == "date-time":
			return upstreamType(kubetypes.Time)
		case conventional && s.Format == "byte":
			return &goType{shape: bytesShape, name: "[]byte"}
		}
		return basic("string")
	}
	return rawJSON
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
