package openapi

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// The methods here read a keyword's value. Real documents have many small slips, so a value of the wrong form
// is a warning, and the keyword is left out.

func (k *keywords) invalid(key string, value document.Node, expected string) {
	k.warnf(value.Pos(), "invalid-keyword", k.path, "%s is ignored, as it must be %s; correct it", key, expected)
}

func (k *keywords) text(key string, value document.Node) string {
	text, ok := value.Text()
	if !ok && !value.IsNull() {
		k.invalid(key, value, "a string")
	}
	return text
}

func (k *keywords) flag(key string, value document.Node) bool {
	flag, ok := value.Value().(bool)
	if !ok {
		k.invalid(key, value, "true or false")
	}
	return flag
}

func (k *keywords) number(key string, value document.Node) *float64 {
	switch number := value.Value().(type) {
	case int64:
		return new(float64(number))
	case float64:
		return &number
	}
	k.invalid(key, value, "a number")
	return nil
}

// exclusive reads a bound in either spelling: a flag on minimum or maximum, or a number of its own.
func (k *keywords) exclusive(key string, value document.Node) (bool, *float64) {
	if flag, ok := value.Value().(bool); ok {
		return flag, nil
	}
	return false, k.number(key, value)
}

func (k *keywords) count(key string, value document.Node) *int64 {
	if count, ok := value.Value().(int64); ok && count >= 0 {
		return &count
	}
	k.invalid(key, value, "a whole number that is not negative")
	return nil
}

func (k *keywords) texts(key string, value document.Node) []string {
	if !value.IsList() {
		k.invalid(key, value, "a list of names")
	}
	var texts []string
	for _, item := range value.Items() {
		if text, ok := item.Text(); ok {
			texts = append(texts, text)
		} else {
			k.invalid("an entry of "+key, item, "a string")
		}
	}
	return texts
}

func (k *keywords) names(key string, value document.Node) []string {
	return mergeNames(k.texts(key, value), nil)
}

func (k *keywords) child(node document.Node, step string) *model.Schema {
	return k.childAt(k.site, node, step)
}

func (r *reader) childAt(parent site, node document.Node, step string) *model.Schema {
	at := parent
	at.fileNode, at.path, at.depth = parent.at(node), model.JoinPath(parent.path, step), parent.depth+1
	s := r.schema(at)
	r.inline[node] = s
	return s
}

func (k *keywords) children(key string, value document.Node, step string) []*model.Schema {
	if !value.IsList() {
		k.invalid(key, value, "a list of schemas")
	}
	var children []*model.Schema
	for _, item := range value.Items() {
		children = append(children, k.child(item, step))
	}
	return children
}

func (k *keywords) members(key string, value document.Node, step func(name string) string) []model.Property {
	if !value.IsObject() && !value.IsNull() {
		k.invalid(key, value, "an object")
	}
	var members []model.Property
	for name, node := range value.Entries() {
		if !isMapReference(name, node) {
			members = append(members, model.Property{Name: name, Schema: k.child(node, step(name))})
		}
	}
	if ref := value.Get("$ref"); isMapReference("$ref", ref) {
		members = append(members, k.referencedMembers(ref, step)...)
	}
	// Of two with one name, the one that stands beside the reference wins.
	slices.SortStableFunc(members, byName)
	return slices.CompactFunc(members, func(a, b model.Property) bool { return a.Name == b.Name })
}

// isMapReference tells a $ref that stands for a map of schemas, as bundlers allow, from a property called $ref.
func isMapReference(name string, value document.Node) bool {
	if name != "$ref" {
		return false
	}
	_, isText := value.Text()
	return isText
}

// referencedMembers reads the schemas of the map that a $ref stands for, and of any that it refers to in turn.
func (k *keywords) referencedMembers(ref document.Node, step func(name string) string) []model.Property {
	var members []model.Property
	inside := k.site
	inside.expanded = true
	for seen := map[document.Node]bool{}; isMapReference("$ref", ref) && !seen[ref]; ref = inside.node.Get("$ref") {
		seen[ref] = true
		var err error
		if inside.fileNode, err = k.resolve(inside.scope, ref.String()); err != nil {
			k.brokenReference(ref, k.path, err)
			break
		}
		if !inside.node.IsObject() {
			k.invalid("$ref", ref, "a reference to a map of schemas")
		}
		for name, node := range inside.node.Entries() {
			switch {
			case isMapReference(name, node):
			case k.defined[node] != nil, k.expanded && !hasScalarType(node):
				// Maps within maps may recur or multiply, so their members become types, which are read once.
				target := k.typeAt(fileNode{node, inside.scope, slices.Concat(inside.steps, []string{name})})
				members = append(members, model.Property{Name: name, Schema: referenceTo(target, node.Pos())})
			default:
				members = append(members, model.Property{Name: name, Schema: k.childAt(inside, node, step(name))})
			}
		}
	}
	return members
}

func hasScalarType(schema document.Node) bool {
	isScalar := slices.Contains([]string{"string", "integer", "number", "boolean"}, schema.Get("type").String())
	for _, value := range schema.Entries() {
		isScalar = isScalar && !value.IsObject() && !slices.ContainsFunc(value.Items(), document.Node.IsObject)
	}
	return isScalar
}

func byName(a, b model.Property) int { return strings.Compare(a.Name, b.Name) }
