package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// leaves gives the table's word for the types that have a JSON form of their own.
var leaves = map[string]string{
	"string": "string", "bool": "bool", "int32": "int32", "int64": "int64", "int": "int64", "float64": "number",
	"meta/v1.ObjectMeta": "metadata", "meta/v1.Time": "time", "meta/v1.MicroTime": "microtime", "meta/v1.Duration": "duration",
	"api/resource.Quantity": "quantity", "util/intstr.IntOrString": "intorstring", "pkg/runtime.RawExtension": "any",
	"pkg/types.UID": "string", "pkg/types.NodeName": "string",
}

// A shape is the JSON form of a Go type.
type shape struct {
	// wrappers has "*" for a pointer, "[]" for a list and "{}" for a map, outermost first.
	wrappers []string
	// leaf is empty for a struct.
	leaf string
	// name is that of a struct, or of a string type, which may be an enum.
	name string
}

type field struct {
	key string
	shape
	// calledRequired is what the source says, which a server may not hold to.
	calledRequired bool
}

func (s *source) shapeOf(expr ast.Expr, names scope) (shape, error) {
	wrap := func(wrapper string, inner ast.Expr) (shape, error) {
		result, err := s.shapeOf(inner, names)
		result.wrappers = append([]string{wrapper}, result.wrappers...)
		return result, err
	}
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return wrap("*", expr.X)
	case *ast.MapType:
		return wrap("{}", expr.Value)
	case *ast.ArrayType:
		if item, ok := expr.Elt.(*ast.Ident); ok && item.Name == "byte" {
			return shape{leaf: "bytes"}, nil
		}
		return wrap("[]", expr.Elt)
	case *ast.Ident:
		if leaf := leaves[expr.Name]; leaf != "" {
			return shape{leaf: leaf}, nil
		}
	}
	name := names.resolve(expr)
	if leaf := leaves[name]; leaf != "" {
		return shape{leaf: leaf}, nil
	}
	declared, ok := s.types[name]
	if !ok || s.ownDecoders[name] {
		return shape{}, fmt.Errorf("the JSON form of %s is not known; add it to leaves", name)
	}
	if _, isStruct := declared.expr.(*ast.StructType); isStruct {
		return shape{name: name}, nil
	}
	result, err := s.shapeOf(declared.expr, declared.scope)
	if result.name == "" && result.leaf == "string" && result.wrappers == nil {
		result.name = name
	}
	return result, err
}

// fields lists the fields of a struct by key, with those of the structs that it inlines.
func (s *source) fields(name string) ([]field, error) {
	declared := s.types[name]
	var all []field
	for _, f := range declared.expr.(*ast.StructType).Fields.List {
		if f.Tag == nil {
			return nil, fmt.Errorf("a field of %s has no tag", name)
		}
		key, options, _ := strings.Cut(reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Get("json"), ",")
		if key == "-" {
			continue
		}
		form, err := s.shapeOf(f.Type, declared.scope)
		if err != nil {
			return nil, err
		}
		if key == "" && f.Names == nil {
			inlined, err := s.fields(form.name)
			if err != nil {
				return nil, err
			}
			all = append(all, inlined...)
			continue
		}
		if key == "" {
			key = f.Names[0].Name
		}
		marked := markersIn(f.Doc)
		all = append(all, field{key, form, marked.has("required") || !marked.has("optional") && !strings.Contains(options, "omit")})
	}
	slices.SortFunc(all, func(a, b field) int { return strings.Compare(a.key, b.key) })
	return all, nil
}

// A kind is a type whose objects a server stores.
type kind struct {
	apiVersion, name, typeName string
	namespaced                 bool
	// removed is the minor release that no longer serves it, or 0.
	removed int
}

// unmarkedRemovals gives the release that removed each type whose source does not say so.
var unmarkedRemovals = map[string]int{
	"node/v1alpha1.RuntimeClass": 24, "scheduling/v1alpha1.PriorityClass": 23,
	"rbac/v1alpha1.Role": 23, "rbac/v1alpha1.RoleBinding": 23, "rbac/v1alpha1.ClusterRole": 23, "rbac/v1alpha1.ClusterRoleBinding": 23,
}

func (s *source) kinds() []kind {
	var all []kind
	for _, typeName := range slices.Sorted(maps.Keys(s.types)) {
		marked := s.types[typeName].markers
		// Reviews and evictions are requests, which have no name and which nobody keeps in a file.
		if !marked.has("genclient") || marked.has("genclient:noVerbs") || marked.has("genclient:onlyVerbs=create") {
			continue
		}
		pkg, name, _ := strings.Cut(typeName, ".")
		_, version, _ := strings.Cut(pkg, "/")
		all = append(all, kind{strings.TrimPrefix(s.groups[pkg]+"/"+version, "/"), name, typeName,
			!marked.has("genclient:nonNamespaced"), cmp.Or(s.removed[typeName], unmarkedRemovals[typeName])})
	}
	return all
}

func (k kind) servedIn(minor int) bool { return k.removed == 0 || minor < k.removed }
