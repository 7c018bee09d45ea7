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
	s := k.schema(site{k.at(node), model.JoinPath(k.path, step), k.depth + 1, k.recursion})
	k.inline[node] = s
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
		members = append(members, model.Property{Name: name, Schema: k.child(node, step(name))})
	}
	slices.SortFunc(members, byName)
	return members
}

func byName(a, b model.Property) int { return strings.Compare(a.Name, b.Name) }
