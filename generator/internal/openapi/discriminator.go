package openapi

import (
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// A declaredDiscriminator is a discriminator as a document writes it. It has no say in validity: only the variants'
// own schemas can tie each to its values.
type declaredDiscriminator struct {
	pos  diag.Position
	path string
	// mapping lists the values that the document gives to each type.
	mapping  map[document.Node][]string
	enforced bool
}

func (k *keywords) readDiscriminator(value document.Node) {
	property := value.Get("propertyName").String()
	if name, ok := value.Text(); ok {
		property = name // as Swagger writes it
	}
	if property == "" {
		k.invalid("discriminator", value, "an object with a propertyName")
		return
	}
	declared := &declaredDiscriminator{pos: value.Pos(), path: k.path, mapping: map[document.Node][]string{}}
	for tag, name := range value.Get("mapping").Entries() {
		target, err := k.resolve(k.main.root.scope, "#/components/schemas/"+name.String())
		if err != nil {
			target, err = k.resolve(k.scope, name.String())
		}
		if err != nil {
			k.unneededReference(name, err)
			continue
		}
		declared.mapping[target.node] = append(declared.mapping[target.node], tag)
	}
	k.s.Discriminator = &model.Discriminator{Property: property}
	k.discriminators[k.s.Discriminator] = declared
}

// discriminate finds the property that tells each union's variants apart, whether or not the document declares it.
func (r *reader) discriminate() {
	f := tagFinder{known: map[tagQuery][]string{}}
	tags := r.declaredTags()
	for _, d := range r.definitions {
		d.Schema.Walk("", func(_ string, s *model.Schema) {
			written := s.Discriminator
			if s.Discriminator = nil; s.Ref == nil && s.Variants() != nil {
				s.Discriminator = f.discriminator(s, written)
			}
			switch declared := r.discriminators[written]; {
			case declared == nil:
			case s.Discriminator != nil && s.Discriminator.Property == written.Property:
				declared.enforced = true
			case s.Discriminator == nil && s.Variants() != nil:
				s.Hint = r.hint(s, written.Property, tags[declared], f)
			}
		})
	}
	for written, declared := range r.discriminators {
		if !declared.enforced {
			r.warnf(declared.pos, "discriminator-not-enforced", declared.path,
				"validation goes by the schemas, which do not tie each value of %q to one variant; use a oneOf whose variants each require it as a const", written.Property)
		}
	}
}

// declaredTags gives the mappings by type.
func (r *reader) declaredTags() map[*declaredDiscriminator]map[*model.Type][]string {
	all := map[*declaredDiscriminator]map[*model.Type][]string{}
	for declared := range maps.Values(r.discriminators) {
		all[declared] = map[*model.Type][]string{}
		for node, tags := range declared.mapping {
			if d := r.defined[node]; d != nil {
				all[declared][d.Type] = mergeNames(all[declared][d.Type], tags)
			}
		}
	}
	return all
}

// hint gives the values that the document means for each variant: those that it maps to it, or else those that the
// variant takes, or else its name. A value that several variants have is left to their shapes.
func (r *reader) hint(union *model.Schema, property string, mapping map[*model.Type][]string, f tagFinder) *model.Discriminator {
	hint := &model.Discriminator{Property: property}
	uses := map[string]int{}
	for _, variant := range union.Variants() {
		named := variant.Ref
		if named == nil {
			named = r.extended[variant.Pos]
		}
		tags := mapping[named]
		if tags == nil {
			tags = f.tags(tagQuery{variant.Resolved(), property, true})
		}
		if tags == nil && named != nil {
			tags = []string{named.Path}
		}
		for _, tag := range tags {
			uses[tag]++
		}
		hint.Values = append(hint.Values, tags)
	}
	for i, tags := range hint.Values {
		hint.Values[i] = slices.DeleteFunc(append([]string{}, tags...), func(tag string) bool { return uses[tag] > 1 })
	}
	return hint
}

// A tagQuery asks which strings a schema's objects can have in a property.
type tagQuery struct {
	schema   *model.Schema
	property string
	// present is set when the property is known to be there.
	present bool
}

type tagFinder struct{ known map[tagQuery][]string }

// discriminator tries the declared property, and then those of the first variant.
func (f tagFinder) discriminator(union *model.Schema, declared *model.Discriminator) *model.Discriminator {
	if !takesOnlyObjects(union) {
		return nil
	}
	first := union
	for first.Variants() != nil {
		first = first.Variants()[0].Resolved()
	}
	var candidates []string
	if declared != nil {
		candidates = append(candidates, declared.Property)
	}
	for _, p := range first.Properties {
		candidates = append(candidates, p.Name)
	}
	for _, property := range candidates {
		if values := f.distinctTags(union, property); values != nil {
			union.Type = model.Object
			return &model.Discriminator{Property: property, Values: values}
		}
	}
	return nil
}

// takesOnlyObjects allows for variants that leave their type out: other values match two of those, and fail a oneOf.
func takesOnlyObjects(union *model.Schema) bool {
	untyped := 0
	for _, variant := range union.Variants() {
		switch variant = variant.Resolved(); {
		case variant.Type == model.Object:
		case variant.Type != model.AnyType:
			return false
		case constrainsBeyond(variant, func(rest *model.Schema) { copyKeywords(rest, &model.Schema{}, model.Object) }):
			if union.Type != model.Object {
				return false
			}
		default:
			untyped++
		}
	}
	return union.Type == model.Object || untyped == 0 || untyped > 1 && union.OneOf != nil
}

// distinctTags gives each variant's values of a property, if all have some and no two share one.
func (f tagFinder) distinctTags(union *model.Schema, property string) [][]string {
	var values [][]string
	seen := map[string]bool{}
	for _, variant := range union.Variants() {
		tags := f.tags(tagQuery{variant.Resolved(), property, union.Requires(property)})
		if tags == nil || slices.ContainsFunc(tags, func(tag string) bool { return seen[tag] }) {
			return nil
		}
		for _, tag := range tags {
			seen[tag] = true
		}
		values = append(values, tags)
	}
	return values
}

// tags gives the answer, or nil if an object may lack the property or have other values in it.
func (f tagFinder) tags(q tagQuery) []string {
	tags, ok := f.known[q]
	if ok {
		return tags
	}
	present := q.present || q.schema.Requires(q.property)
	if tag := q.schema.Property(q.property); tag != nil && present && !tag.Nullable && tag.Resolved().Type == model.String {
		for _, member := range tag.Resolved().Enum {
			tags = append(tags, member.(string))
		}
	}
	for _, variant := range q.schema.Variants() {
		inner := f.tags(tagQuery{variant.Resolved(), q.property, present})
		if tags = mergeNames(tags, inner); inner == nil {
			tags = nil
			break
		}
	}
	f.known[q] = tags
	return tags
}
