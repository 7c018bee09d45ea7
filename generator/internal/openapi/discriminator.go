package openapi

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// A declaredDiscriminator is a discriminator as a document writes it. It has no say in validity: only the variants'
// own schemas can tie each to its values.
type declaredDiscriminator struct {
	// warning stands unless the variants turn out to enforce it.
	warning diag.Diagnostic
	// mapping lists the values that the document gives to each type.
	mapping map[*model.Type][]string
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
	declared := &declaredDiscriminator{
		warning: diag.Warnf(value.Pos(), "discriminator-not-enforced", k.path,
			"the schemas do not tie each value of %q to one variant, so it is at most a hint; use a oneOf whose variants each require it as a const", property),
		mapping: k.readMapping(value.Get("mapping")),
	}
	k.diagnostics = append(k.diagnostics, declared.warning)
	k.s.Discriminator = &model.Discriminator{Property: property}
	k.discriminators[k.s.Discriminator] = declared
}

// readMapping takes each value for a schema's name, or else for a reference.
func (k *keywords) readMapping(mapping document.Node) map[*model.Type][]string {
	tags := map[*model.Type][]string{}
	for tag, name := range mapping.Entries() {
		target, err := k.resolve(k.main.root.scope, "#/components/schemas/"+name.String())
		if err != nil {
			target, err = k.resolve(k.scope, name.String())
		}
		if err != nil {
			k.unneededReference(name, err)
			continue
		}
		t := k.typeAt(target)
		tags[t] = mergeNames(tags[t], []string{tag})
	}
	return tags
}

// discriminate finds the property that tells each union's variants apart, whether or not the document declares it.
func (r *reader) discriminate() {
	f := tagFinder{known: map[tagQuery][]string{}}
	withdrawn := map[diag.Diagnostic]bool{}
	for _, d := range r.definitions {
		d.Schema.Walk("", func(_ string, s *model.Schema) {
			written := s.Discriminator
			isUnion := s.Ref == nil && s.Variants() != nil
			if s.Discriminator = nil; isUnion {
				s.Discriminator = f.discriminator(s, written)
			}
			switch declared := r.discriminators[written]; {
			case declared == nil:
			case s.Discriminator != nil && s.Discriminator.Property == written.Property:
				withdrawn[declared.warning] = true
			case s.Discriminator == nil && isUnion:
				s.Hint = r.hint(s, written.Property, declared.mapping, f)
			}
		})
	}
	r.diagnostics = slices.DeleteFunc(r.diagnostics, func(d diag.Diagnostic) bool { return withdrawn[d] })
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
