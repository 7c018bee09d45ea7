package golang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/emitters/internal/describe"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

func groupComment(pkg *model.Package) string {
	var c comment
	c.text(fmt.Sprintf("Package %s holds the types of the Kubernetes API %s.", packageName(pkg), pkg.Path))
	return c.settled().String()
}

func documentComment(pkg *model.Package) string {
	var c comment
	c.text(fmt.Sprintf("Package %s holds the types of %s.", packageName(pkg), cmp.Or(pkg.Document.Title, "the document "+pkg.Path)))
	return c.settled().String()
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
	c.constraints(d.Schema, d.form != definedForm || p.names.constants[d.Name] == nil)
	if d.Kind != nil && d.Kind.Deprecated {
		c.text("Deprecated: " + describe.Deprecation(d.Kind))
	}
	c.deprecation(d.Schema)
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
	for _, place := range d.lost[:min(len(d.lost), most)] {
		paths = append(paths, place.Path)
	}
	if more := len(d.lost) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths, ", "), more)
	}
	return strings.Join(paths, ", ")
}

func fieldComment(d *declaration, f *field) comment {
	switch {
	case f.role == restRole && d.form == tupleForm:
		return comment{f.name + " holds the items after those above."}
	case f.role == restRole:
		return comment{f.name + " holds the keys that have no field."}
	case f.role == nonObjectRole:
		return comment{f.name + " holds a value that is not an object, which the schema allows as it states no type."}
	}
	var c comment
	s := f.schema
	c.text(s.Description)
	// A type that the package declares has its limits in its own comment, and a Quantity's go without saying.
	if s.Ref != nil && !isDeclared(f.typ) && s.Ref.Upstream != kubetypes.Quantity {
		c.constraints(s.Resolved(), true)
	}
	c.constraints(s, true)
	for _, element := range []*model.Schema{s.Items, s.AdditionalProperties} {
		if element != nil {
			c.limits("Each value", element)
		}
	}
	if s.Default != nil {
		c.text("Defaults to " + describe.Value(s.Default) + ".")
	}
	if s.ReadOnly {
		c.text("Only responses have it.")
	} else if s.WriteOnly {
		c.text("Only requests have it.")
	}
	c.deprecation(s)
	return c
}

func isDeclared(t *goType) bool {
	for t.element != nil {
		t = t.element
	}
	return t.decl != nil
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
