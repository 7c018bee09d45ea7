package crd

import (
	"reflect"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// settle leaves one spelling for what a CRD can say in several ways.
func settle(s *model.Schema) {
	if s.Type == model.AnyType && spellsIntOrString(s.AnyOf) {
		s.IntOrString, s.AnyOf = true, nil
	}
	if s.IntOrString {
		s.Type = model.AnyType
		if len(s.AllOf) > 0 && s.AllOf[0].IntOrString && saysOnlyType(s.AllOf[0]) {
			s.AllOf = append([]*model.Schema(nil), s.AllOf[1:]...)
		}
		if spellsIntOrString(s.AnyOf) {
			s.AnyOf = nil
		}
	}
	s.ExclusiveMinimum = s.ExclusiveMinimum && s.Minimum != nil
	s.ExclusiveMaximum = s.ExclusiveMaximum && s.Maximum != nil
	for items := s.Items; s.PreserveUnknownFields && items != nil; items = items.Items {
		items.PreserveUnknownFields = items.PreserveUnknownFields || holdsKeys(items)
	}
}

func holdsKeys(s *model.Schema) bool {
	return s.Type == model.Object || s.Type == model.Array || s.Type == model.AnyType && !s.IntOrString
}

func spellsIntOrString(branches []*model.Schema) bool {
	if len(branches) != 2 {
		return false
	}
	a, b := branches[0], branches[1]
	return (a.Type == model.Integer && b.Type == model.String || a.Type == model.String && b.Type == model.Integer) && saysOnlyType(a) && saysOnlyType(b)
}

func saysOnlyType(s *model.Schema) bool {
	rest := *s
	rest.Pos, rest.Type, rest.IntOrString = diag.Position{}, model.AnyType, false
	return reflect.ValueOf(&rest).Elem().IsZero()
}
