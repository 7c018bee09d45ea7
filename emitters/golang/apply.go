package golang

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// A configuration is the apply configuration of a struct: the same fields, each of them optional.
type configuration struct {
	// declaration has the configuration's name, and an underlying type in place of fields if it is client-go's.
	*declaration
	of *declaration
	// constructors makes it, under its name and then under each alias.
	constructors []string
	// extract and extractStatus are set for a kind.
	extract, extractStatus string
}

// metadataSetters are the methods of client-go's ObjectMetaApplyConfiguration that a kind has too, so that calls chain.
var metadataSetters = []*field{
	{name: "Name", typ: basic("string").orNil()},
	{name: "GenerateName", typ: basic("string").orNil()},
	{name: "Namespace", typ: basic("string").orNil()},
	{name: "UID", typ: (&goType{importPath: "k8s.io/apimachinery/pkg/types", name: "UID"}).orNil()},
	{name: "ResourceVersion", typ: basic("string").orNil()},
	{name: "Labels", typ: around(mapShape, basic("string"))},
	{name: "Annotations", typ: around(mapShape, basic("string"))},
	{name: "OwnerReferences", typ: around(sliceShape, metaConfiguration("OwnerReference"))},
	{name: "Finalizers", typ: around(sliceShape, basic("string"))},
}

// kindConfigurationMembers are the names that a kind's configuration has whatever its schema.
var kindConfigurationMembers = func() map[string]bool {
	reserved := reserve(methodNames+" IsApplyConfiguration TypeMetaApplyConfiguration ObjectMetaApplyConfiguration", "Name Namespace Kind APIVersion")
	for _, f := range metadataSetters {
		reserved["With"+f.name] = true
	}
	return reserved
}()

const configurationSuffix = "ApplyConfiguration"

func metaConfiguration(name string) *goType {
	return &goType{shape: structShape, importPath: applyPackages + "meta/v1", name: name + configurationSuffix, isConfiguration: true}
}

func (p *plan) writesConfigurations() bool { return p.apply && p.pkg.Document == nil }

// clientConfiguration gives client-go's apply configuration for a reused type, or nil.
func (p *plan) clientConfiguration(t *model.Type) *goType {
	importPath := kubetypes.ApplyImportPath(t.Upstream, p.release)
	if importPath == "" {
		return nil
	}
	return &goType{shape: structShape, importPath: importPath, name: kubetypes.ShortName(t.Upstream) + configurationSuffix, isConfiguration: true}
}

// needsOwnConfiguration reports whether a reused struct is one that no built-in kind applies.
func (p *plan) needsOwnConfiguration(d *declaration) bool {
	return p.writesConfigurations() && d.Schema.Form() == model.StructForm && d.underlying.importPath != runtimePackage && p.clientConfiguration(d.Type) == nil
}

func (p *plan) planConfigurations() {
	if !p.writesConfigurations() {
		return
	}
	types := configurationTypes{}
	for _, d := range p.declarations {
		var own *goType
		if d.form == reusedForm {
			own = p.clientConfiguration(d.Type)
		}
		if d.form == structForm || own != nil || d.form == reusedForm && p.needsOwnConfiguration(d) {
			c := p.nameConfiguration(d)
			if types[d.Type] = (&goType{shape: structShape, name: c.Name, isConfiguration: true}); own != nil {
				c.form, c.underlying, types[d.Type] = reusedForm, own, own
			}
			p.configurations = append(p.configurations, c)
		}
	}
	for _, c := range p.configurations {
		if c.form == structForm {
			p.fillConfiguration(c, types)
		}
	}
}

func (p *plan) nameConfiguration(d *declaration) *configuration {
	names, t := p.names.scope, *d.Type
	c := &configuration{declaration: &declaration{Type: &t, form: structForm}, of: d}
	t.Aliases = nil
	for i, name := range namesOf(d.Type) {
		if claimed := names.claim(name+configurationSuffix, name+"ApplyConfig"); i == 0 {
			t.Name = claimed
		} else {
			t.Aliases = append(t.Aliases, claimed)
		}
		c.constructors = append(c.constructors, names.claim("Apply"+name, "New"+name+configurationSuffix))
	}
	if d.Kind != nil {
		c.extract = names.claim("Extract"+d.Name, "Extract"+d.Name+"Fields")
		if d.Kind.StatusSubresource || d.field("status") != nil {
			c.extractStatus = names.claim("Extract"+d.Name+"Status", "Extract"+d.Name+"StatusFields")
		}
	}
	return c
}

func (p *plan) fillConfiguration(c *configuration, types configurationTypes) {
	if c.members = p.memberScope(false); c.Kind != nil {
		c.members = newScope(p.edition, kindConfigurationMembers)
	}
	for _, original := range c.of.fields {
		if original.role != declaredRole && original.role != restRole && original.role != nonObjectRole {
			continue
		}
		f := *original
		f.name, f.optional, f.typ = c.members.claim(f.name, f.name+"Field"), f.role == declaredRole, types.of(f.typ, nil).orNil()
		// client-go's has no field for some of what a stored object's metadata can hold.
		if original.typ.pointee() == objectMeta && p.reuse {
			f.typ = metaConfiguration("ObjectMeta").orNil()
		}
		c.fields = append(c.fields, &f)
	}
	c.fields = append(c.fields, nullFieldsField(c.fields, c.members)...)
	if c.Kind != nil {
		c.fields = append(c.fields, p.undecodedField(c.members))
	}
}

// configurationTypes maps each struct to its apply configuration.
type configurationTypes map[*model.Type]*goType

// of gives the type that applies a t: the same, with a configuration in place of each struct. inside lists the named
// lists and maps around t, as one may hold itself.
func (types configurationTypes) of(t *goType, inside []*declaration) *goType {
	switch d := t.decl; {
	case t.reused != nil && types[t.reused] != nil:
		return types[t.reused]
	case d != nil && types[d.Type] != nil:
		return types[d.Type]
	case d != nil && d.underlying != nil && !slices.Contains(inside, d):
		if applied := types.of(d.underlying, append(inside, d)); applied != d.underlying {
			return applied
		}
	case t.shape == nullableShape:
		return types.of(t.element, inside).orNil()
	case t.element != nil:
		if element := types.of(t.element, inside); element != t.element {
			return around(t.shape, element)
		}
	}
	return t
}

// mergeTable gives the entries of the helpers' table of that name, for the types that have or hold an atomic object
// or a granular list.
func mergeTable(kinds []*model.Kind) map[string]string {
	table, matters := map[string]string{}, map[*model.Type]bool{}
	var visit func(site string, s *model.Schema) bool
	visit = func(site string, s *model.Schema) bool {
		if t := s.Ref; t != nil {
			if _, seen := matters[t]; !seen {
				matters[t] = true // for a use inside itself
				matters[t] = visit(t.Name, t.Schema)
			}
			if matters[t] {
				table[site] = t.Name
			}
			return matters[t]
		}
		found := false
		switch {
		case s.MapType == "atomic":
			table[site] = "atomic"
			return true
		case s.ListType == model.MapList || s.ListType == model.SetList:
			if table[site], found = "granular", true; s.Items != nil && s.ListType == model.MapList {
				visit(site+"[]", s.Items)
			}
		case s.AdditionalProperties != nil && len(s.Properties) == 0 && visit(site+".*", s.AdditionalProperties):
			table[site], found = "granular", true
		}
		for _, property := range s.Properties {
			found = visit(site+"."+property.Name, property.Schema) || found
		}
		return found
	}
	for _, k := range kinds {
		visit(k.Schema.Ref.Name, k.Schema.Ref.Schema)
	}
	return table
}
