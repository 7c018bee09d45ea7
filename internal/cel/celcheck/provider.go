package celcheck

import (
	"cel.dev/cel-go/common/types"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/cel/celfield"
	"github.com/crdbind/crdbind/internal/cel/cellib"
)

// A provider tells the checker the types of the objects that one expression reaches.
// As on the server, objects at two paths never have the same type.
type provider struct {
	types.Provider
	selfType, oldType *types.Type
	objects           map[string]declaredObject
	lookups           []lookup
}

// A lookup is a field that the checker asked for. Its answer is nil if rules cannot see such a field.
type lookup struct {
	object, field string
	answer        *types.Type
}

func newProvider(self *model.Schema, optionalOld bool) *provider {
	p := &provider{Provider: cellib.Env().CELTypeProvider(), objects: map[string]declaredObject{}}
	p.selfType = p.declare(self, Self)
	if p.oldType = p.selfType; optionalOld {
		p.oldType = types.NewOptionalType(p.selfType)
	}
	return p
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
	if _, ours := p.objects[name]; !ours {
		return p.Provider.FindStructFieldType(name, field)
	}
	answer := p.fieldType(name, field)
	if p.lookups = append(p.lookups, lookup{name, field, answer}); answer == nil {
		return nil, false
	}
	return &types.FieldType{Type: answer}, true
}

// fieldType gives the type of a field of a declared object, or nil.
func (p *provider) fieldType(name, field string) *types.Type {
	object := p.objects[name]
	property, readable := celfield.Property(field)
	if schema := Field(object.schema, property); readable && Visible(schema) {
		return p.declare(schema, object.path+"."+property)
	}
	return nil
}
