package celcheck

import (
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
)

// A provider tells the checker the types of the objects that one expression reaches.
// As on the server, objects at two paths never have the same type.
type provider struct {
	types.Provider
	objects map[string]declaredObject
}

type declaredObject struct {
	schema *model.Schema
	path   string
}

// declare gives the type of a schema that is [Visible].
func (p *provider) declare(s *model.Schema, path string) *types.Type {
	switch s = s.Resolved(); {
	case Scalar(s) != nil:
		return Scalar(s)
	case s.Type == model.Array:
		return types.NewListType(p.declare(s.Items, path+"[]"))
	case Values(s) != nil:
		return types.NewMapType(types.StringType, p.declare(Values(s), path+".*"))
	}
	// The brackets keep the checker from reading a selection in the rule as the name of a type.
	name := "object(" + path + ")"
	p.objects[name] = declaredObject{s, path}
	return types.NewObjectType(name)
}

func (p *provider) FindStructType(name string) (*types.Type, bool) {
	if _, ours := p.objects[name]; ours {
		return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
	}
	return p.Provider.FindStructType(name)
}

func (p *provider) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	object, ours := p.objects[name]
	if !ours {
		return p.Provider.FindStructFieldType(name, field)
	}
	property, readable := celfield.Property(field)
	if schema := Field(object.schema, property); readable && Visible(schema) {
		return &types.FieldType{Type: p.declare(schema, object.path+"."+property)}, true
	}
	return nil, false
}
