package golang

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
)

// onePerLine lays out a composite literal with an element on each line.
var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func (f *file) unionMethods(d *declaration) {
	f.marshal(d, "writes the variant that is set.", jen.Return(f.helper("union", "marshalUnion").Call(jen.Id("in"))))

	discriminator, pickedBy := "", map[*model.Schema][]string{}
	if picks := discriminatorOf(d.Schema); picks != nil {
		discriminator = picks.Property
		for i, variant := range d.Schema.Variants() {
			pickedBy[variant] = picks.Values[i]
		}
	}
	var variants []jen.Code
	telling := tellingKeys(d.fields)
	for _, field := range slices.SortedStableFunc(slices.Values(d.fields), narrowestFirst) {
		marks := []jen.Code{jen.Id("field:").Id("&in." + field.name)}
		if values := pickedBy[field.schema]; len(values) > 0 {
			marks = append(marks, jen.Id("pickedBy:").Index().Any().Add(scalars(values)))
		}
		variants = append(variants, jen.Values(append(marks, shapeMarks(field.schema, telling)...)...))
	}
	f.unmarshal(d, "sets the variant that suits the value.",
		jen.Id("*in").Op("=").Id(d.Name).Values(),
		jen.Return(f.helper("union", "unmarshalUnion").Types(jen.Id(d.Name)).Call(
			jen.Id("data"), jen.Lit(discriminator), jen.Index().Id("unionVariant").Custom(onePerLine, variants...))))
}

// discriminatorOf also takes one that has no say in validity, since Go only decodes.
func discriminatorOf(union *model.Schema) *model.Discriminator {
	return cmp.Or(union.Discriminator, union.Hint)
}

// narrowestFirst settles which variant gets a value that suits two: an enum before a string, an integer before a number.
func narrowestFirst(a, b *field) int {
	breadth := func(s *model.Schema) int {
		switch s = innermostItem(s).Resolved(); {
		case len(s.Enum) > 0:
			return 0
		case s.Type == model.Number:
			return 2
		case s.Form() == model.AnyForm:
			return 3
		}
		return 1
	}
	return cmp.Compare(breadth(a.schema), breadth(b.schema))
}

// innermostItem looks through the lists that a variant spells out.
func innermostItem(s *model.Schema) *model.Schema {
	for s.Ref == nil && s.Form() == model.ListForm && s.Items != nil {
		s = s.Items
	}
	return s
}

// shapeMarks gives the fields of a unionVariant that rule the variant out for most values of the others.
func shapeMarks(variant *model.Schema, telling map[string]bool) []jen.Code {
	s := innermostItem(variant).Resolved()
	var marks []jen.Code
	if isScalarEnum(s) {
		marks = append(marks, jen.Id("enum:").Index().Any().Add(scalars(s.Enum)))
	}
	if s.Form() != model.StructForm && s.Form() != model.MapForm {
		return marks
	}
	required := slices.DeleteFunc(slices.Clone(s.Required), func(key string) bool { return s.Property(key) != nil && mayLeaveOut(s, key) })
	if len(required) > 0 {
		marks = append(marks, jen.Id("required:").Index().String().Add(scalars(required)))
	}
	var tags []jen.Code
	for _, p := range s.Properties {
		if values := p.Schema.Resolved(); isScalarEnum(values) && (len(values.Enum) == 1 || telling[p.Name]) {
			tags = append(tags, jen.Lit(p.Name).Op(":").Add(scalars(values.Enum)))
		}
	}
	if len(tags) > 0 {
		marks = append(marks, jen.Id("tags:").Map(jen.String()).Index().Any().Values(tags...))
	}
	return marks
}

// tellingKeys finds the properties whose possible values differ between variants.
func tellingKeys(variants []*field) map[string]bool {
	telling, first := map[string]bool{}, map[string]string{}
	for _, variant := range variants {
		for _, p := range innermostItem(variant.schema).Resolved().Properties {
			values := describe.Value(p.Schema.Resolved().Enum)
			first[p.Name] = cmp.Or(first[p.Name], values)
			telling[p.Name] = telling[p.Name] || first[p.Name] != values
		}
	}
	return telling
}

func isScalarEnum(s *model.Schema) bool {
	return len(s.Enum) > 0 && !slices.ContainsFunc(s.Enum, func(member any) bool { return jsonTypeOf(member) == model.AnyType })
}

// scalars lists values as encoding/json decodes them, which makes every number a float64.
func scalars[T any](values []T) jen.Code {
	return jen.ValuesFunc(func(list *jen.Group) {
		for _, value := range values {
			if integer, ok := any(value).(int64); ok {
				list.Lit(float64(integer))
			} else {
				list.Lit(value)
			}
		}
	})
}
