package golang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
)

func groupComment(pkg *model.Package) comment {
	var c comment
	c.text(fmt.Sprintf("Package %s holds the types of the Kubernetes API %s.", packageName(pkg), pkg.Path))
	return c
}

func documentComment(pkg *model.Package) comment {
	var c comment
	c.text(fmt.Sprintf("Package %s holds the types of %s.", packageName(pkg), cmp.Or(pkg.Document.Title, "the document "+pkg.Path)))
	return c
}

// typeComment opens with the type's name, as Go's doc comments do, if it has anything to say about that name.
func (p *plan) typeComment(d *declaration) comment {
	var c comment
	if d.SourceName != d.Name && !opensWith(d.Schema.Description, d.Name) {
		c.text(d.Name + " " + summary(d))
	}
	c.text(d.Schema.Description)
	if d.form == unionForm {
		c.text("Set one of its fields. Decoding picks " + pickedHow(d.Schema))
	}
	if len(d.lost) > 0 {
		c.text(fmt.Sprintf("It stands in for %s, which in Kubernetes %s cannot hold %s.", upstreamType(d.Upstream), p.release, lostPaths(d)))
	}
	if d.Kind == nil && p.pkg.Document == nil && p.hasJSONMethods(d) {
		c.text("It has JSON methods, so give it a named field in a struct of yours, and do not embed it.")
	}
	marks, unstated := p.typeMarkers(d)
	c.constraints(unstated, d.form != definedForm || p.names.constants[d.Name] == nil)
	if d.Kind != nil && d.Kind.Deprecated {
		c.text("Deprecated: " + describe.Deprecation(d.Kind))
	}
	c.deprecation(d.Schema)
	c.paragraph(marks...)
	return c.settled()
}

func opensWith(description, name string) bool {
	for _, article := range []string{"", "A ", "An ", "The "} {
		if strings.HasPrefix(description, article+name+" ") {
			return true
		}
	}
	return false
}

func summary(d *declaration) string {
	switch {
	case d.Kind != nil && d.Kind.Scope == model.Cluster:
		return "is a cluster-scoped kind of " + d.Kind.APIVersion() + "."
	case d.Kind != nil:
		return "is a kind of " + d.Kind.APIVersion() + "."
	case d.SourceName != "":
		return "is the schema " + d.SourceName + "."
	case d.Owner != nil && d.Path != "":
		return "is the type of " + d.Path + " in [" + d.Owner.Schema.Ref.Name + "]."
	case d.Path != "" && d.Path != d.Name:
		return "is the type of " + d.Path + "."
	}
	return "is a schema of the document."
}

func pickedHow(union *model.Schema) string {
	if picks := discriminatorOf(union); picks != nil {
		return "the one that " + describe.Value(picks.Property) + " names."
	}
	return "the one that suits the value's shape."
}

func lostPaths(d *declaration) string {
	const most = 3
	var paths []string
	for _, mismatch := range d.lost[:min(len(d.lost), most)] {
		paths = append(paths, mismatch.Path)
	}
	if more := len(d.lost) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths, ", "), more)
	}
	return strings.Join(paths, ", ")
}

// roleComment describes a field that holds no declared property.
func roleComment(d *declaration, f *field) comment {
	switch f.role {
	case restRole:
		if d.form == tupleForm {
			return comment{f.name + " holds the items after those above."}
		}
		return comment{f.name + " holds the keys that have no field."}
	case nonObjectRole:
		return comment{f.name + " holds a value that is not an object, which the schema allows as it states no type."}
	case nullFieldsRole:
		return comment{f.name + " lists the keys that are written as null while their fields are unset."}
	case omitZeroRole:
		return comment{f.name + " leaves out a zero " + f.key + ". Decoding sets it for an object that has none."}
	case keepZeroRole:
		return comment{f.name + " writes a zero " + f.key + ", which is otherwise left out. Decoding sets it for an object that has one."}
	case undecodedRole:
		return comment{f.name + " is nil unless the stored object has values that the fields above cannot hold.", "Set it to nil to drop them when the object is written."}
	}
	return nil
}

func (p *plan) fieldComment(d *declaration, f *field) comment {
	if f.role != declaredRole {
		return roleComment(d, f)
	}
	var c comment
	s := f.schema
	c.text(s.Description)
	marks, unstated := p.fieldMarkers(d, f)
	c.constraints(unstated, true)
	for _, element := range []*model.Schema{unstated.Items, unstated.AdditionalProperties} {
		if element != nil && s.Ref == nil {
			c.limits("Each value", element)
		}
	}
	if unstated.Default != nil {
		c.text("Defaults to " + describe.Value(s.Default) + ".")
	}
	if s.ReadOnly {
		c.text("Only responses have it.")
	} else if s.WriteOnly {
		c.text("Only requests have it.")
	}
	c.deprecation(s)
	c.paragraph(marks...)
	return c
}

// constraints says what the schema asks of a value beyond its Go type.
func (c *comment) constraints(s *model.Schema, listMembers bool) {
	if listMembers && len(s.Enum) > 0 {
		members := make([]string, len(s.Enum))
		for i, member := range s.Enum {
			members[i] = describe.Value(member)
		}
		c.text("One of: " + strings.Join(members, ", ") + ".")
	}
	c.limits("Limits", s)
	for _, rule := range s.Rules {
		message := strings.TrimSuffix(strings.Join(strings.Fields(rule.Message), " "), ".")
		c.code(strings.TrimSuffix("Rule: "+message, ": ")+":", rule.Rule)
	}
}

func (c *comment) limits(label string, s *model.Schema) {
	limits := describe.Limits(s)
	if s.Type == model.String && s.Format != "" {
		limits = append(limits, "format "+s.Format)
	}
	switch {
	case s.Pattern != "":
		c.code(label+": "+strings.Join(append(limits, "matching"), ", "), s.Pattern)
	case len(limits) > 0:
		c.text(label + ": " + strings.Join(limits, ", ") + ".")
	}
}

func (c *comment) deprecation(s *model.Schema) {
	if s.Deprecated && !slices.ContainsFunc(*c, func(line string) bool { return strings.HasPrefix(line, "Deprecated: ") }) {
		c.text("Deprecated: the schema marks it so.")
	}
}
