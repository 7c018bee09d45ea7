// Package objects finds the Kubernetes objects in the documents of a file.
package objects

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// An Object is a document, or an item of a list, that has an apiVersion and a kind, or has lost one of them.
type Object struct {
	APIVersion, Kind string
	Namespace, Name  string
	Root             document.Node
	// Typed is the node that states the apiVersion and kind: Root, or the typed list that holds it.
	Typed document.Node
	// Repeats lists the keys that are written twice. Their steps start at Root.
	Repeats []document.Repeat
}

// Contents is what one part of a file holds.
type Contents struct {
	Objects []Object
	// Others has the place of each document or item that is no object.
	Others []diag.Position
	// Problems says what does not parse.
	Problems []diag.Diagnostic
}

// Read parses a part.
func Read(part document.Part) Contents {
	var c Contents
	err := part.Read(func(d document.Document) { c.add(Object{Root: d.Root, Repeats: d.Repeats}) })
	refusals, _ := errors.AsType[diag.Errors](err)
	for _, refusal := range refusals {
		c.Problems = append(c.Problems, withoutValue(refusal, part))
	}
	return c
}

// add takes an object whose APIVersion and Kind are those that it has if it states none, as in a typed list.
func (c *Contents) add(o Object) {
	root, metadata := o.Root, o.Root.Get("metadata")
	o.APIVersion, o.Kind = cmp.Or(root.Get("apiVersion").String(), o.APIVersion), cmp.Or(root.Get("kind").String(), o.Kind)
	o.Namespace, o.Name = metadata.Get("namespace").String(), metadata.Get("name").String()
	if !o.Typed.Exists() {
		o.Typed = root
	}
	itemKind, namedList := strings.CutSuffix(o.Kind, "List")
	switch items := root.Get("items"); {
	case root.IsList() && slices.ContainsFunc(root.Items(), isObject):
		c.addItems(Object{}, root, o.Repeats)
	case o.Kind == "List" && (o.APIVersion == "v1" && items.IsNull() || items.IsList() && (o.APIVersion == "v1" || o.Name == "")):
		c.addItems(Object{}, items, c.withinItems(o.Repeats))
	case namedList && items.IsList() && o.Name == "":
		c.addItems(Object{APIVersion: o.APIVersion, Kind: itemKind, Typed: root}, items, c.withinItems(o.Repeats))
	case !root.IsObject() || (o.APIVersion == "" || o.Kind == "") && !isObject(root):
		c.Others = append(c.Others, root.Pos())
	default:
		c.Objects = append(c.Objects, o)
	}
}

// isObject also takes one that has lost its apiVersion or kind, and tells it from the likes of a Chart.yaml.
func isObject(n document.Node) bool {
	hasVersion, hasKind := n.Get("apiVersion").Exists(), n.Get("kind").Exists()
	return hasVersion && hasKind || (hasVersion || hasKind) && n.Get("metadata").IsObject()
}

// IsLocal reports whether an object configures kustomize or kubectl, which never send it to a cluster.
func (o Object) IsLocal() bool {
	return o.Group() == "kustomize.config.k8s.io" || o.APIVersion == "v1" && o.Kind == "Config" ||
		o.Root.Get("metadata", "annotations", "config.kubernetes.io/local-config").String() == "true"
}

// withinItems gives the repeats inside the items of a list, with steps that start there, and reports the others.
func (c *Contents) withinItems(repeats []document.Repeat) []document.Repeat {
	var inside []document.Repeat
	for _, r := range repeats {
		if len(r.Steps) > 2 && r.Steps[0] == "items" {
			r.Steps = r.Steps[1:]
			inside = append(inside, r)
		} else {
			c.Problems = append(c.Problems, r.Diagnostic(diag.Error))
		}
	}
	return inside
}

func (c *Contents) addItems(item Object, items document.Node, repeats []document.Repeat) {
	byIndex := map[any][]document.Repeat{}
	for _, r := range repeats {
		index := r.Steps[0]
		r.Steps = r.Steps[1:]
		byIndex[index] = append(byIndex[index], r)
	}
	for i := range items.Len() {
		item.Root, item.Repeats = items.Item(i), byIndex[i]
		c.add(item)
	}
}

// Group gives the API group, which is empty for the core group.
func (o Object) Group() string { return meta.Group(o.APIVersion) }

// Value gives the object as JSON, with the apiVersion and kind that a typed list lends it.
func (o Object) Value() map[string]any {
	value, _ := o.Root.Value().(map[string]any)
	for key, text := range map[string]string{"apiVersion": o.APIVersion, "kind": o.Kind} {
		if text != "" {
			value[key] = text
		}
	}
	return value
}

// At follows keys (strings) and indexes (ints). Where one is missing, it gives an absent value at the last place reached.
func (o Object) At(steps []any) document.Node {
	n := o.Root
	for _, step := range steps {
		switch step := step.(type) {
		case string:
			n = n.Get(step)
		case int:
			n = n.Item(step)
		}
	}
	return n
}

// Locate gives the place to show for a value: its own for a scalar, and that of its key for anything longer.
func (o Object) Locate(steps []any) diag.Position {
	n := o.At(steps)
	if n.IsObject() || n.IsList() {
		return n.Pos()
	}
	return n.ValuePos()
}
