package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime"
)

// changes holds the possible edits of one object by kind, so that rare kinds are drawn as often as common ones.
type changes map[string][]change

type change struct {
	path  string
	apply func()
}

// mutate returns a copy of object with one change, and says which.
func (m mutator) mutate(object map[string]any, s *schema.Structural) (map[string]any, string) {
	object = runtime.DeepCopyJSON(object)
	all := changes{}
	m.fields(all, "", object, s)
	if len(all) == 0 {
		return nil, ""
	}
	kind := pick(m, slices.Sorted(maps.Keys(all))...)
	c := pick(m, all[kind]...)
	c.apply()
	return object, kind + " at " + c.path
}

func (all changes) add(kind, path string, apply func()) {
	all[kind] = append(all[kind], change{path, apply})
}

func (m mutator) fields(all changes, path string, object map[string]any, s *schema.Structural) {
	all.add("unknown field", path+".zzUnknown", func() { object["zzUnknown"] = "x" })
	names := slices.Concat(slices.Collect(maps.Keys(s.Properties)), slices.Collect(maps.Keys(object)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if path == "" && (name == "apiVersion" || name == "kind" || name == "metadata") {
			continue
		}
		child := mapValues(s)
		if property, ok := s.Properties[name]; ok {
			child = &property
		}
		if child == nil {
			continue
		}
		at, suffix := path+"."+name, ""
		if len(s.XValidations) > 0 {
			suffix = " under a rule"
		}
		if m.updates && (readsOld(s) || readsOld(child)) {
			suffix = " under a transition rule"
		}
		value, present := object[name]
		if !present {
			for _, kind := range []string{"add", "add deep", "add" + suffix} {
				all.add(kind, at, func() { object[name] = m.value(child, 1+m.Intn(3)) })
			}
			continue
		}
		all.add("drop"+suffix, at, func() { delete(object, name) })
		m.node(all, at, value, child, func(v any) { object[name] = v })
	}
}

func (m mutator) node(all changes, path string, value any, s *schema.Structural, set func(any)) {
	to := func(kind string, values ...any) { all.add(kind, path, func() { set(pick(m, values...)) }) }
	c := constraints(s)
	to("null", nil)
	to("other type", "text", int64(7), 1.5, true, []any{}, map[string]any{})
	all.add("other value", path, func() { set(m.value(s, 1)) })
	if m.updates && readsOld(s) {
		for _, kind := range []string{"transition", "deep transition"} {
			all.add(kind, path, func() { set(m.value(s, 1+m.Intn(2))) })
		}
	}
	if len(c.Enum) > 0 {
		to("outside enum", "NoSuchValue", strings.ToLower(fmt.Sprint(value)), "")
	}
	switch value := value.(type) {
	case map[string]any:
		m.fields(all, path, value, s)
	case []any:
		to("empty list", []any{})
		if len(value) > 0 {
			to("repeat item", append(slices.Clone(value), value[0]))
		}
		if m.updates && len(value) > 1 {
			to("reorder items", append(slices.Clone(value[1:]), value[0]))
		}
		for i := 0; i < len(value) && s.Items != nil; i++ {
			m.node(all, fmt.Sprintf("%s[%d]", path, i), value[i], s.Items, func(v any) { value[i] = v })
		}
	case string:
		to("empty text", "")
		if c.Pattern != "" {
			to("near pattern", value+"\n", " "+value, strings.ToUpper(value), value+"é", value+value, "!")
		}
		if c.Format != "" {
			to("near format", "text", strings.ToLower(value), value+" ", "2023-02-29T12:30:00Z", "2024-02-29T12:30:00.5+02:00")
		}
		if n := c.MaxLength; n != nil && *n < 5000 {
			to("near length", strings.Repeat("a", int(*n)), strings.Repeat("a", int(*n)+1), strings.Repeat("😀", int(*n)))
		}
	case int64:
		to("number", int64(0), int64(-1), int64(1)<<31, int64(1)<<31-1)
		for _, bound := range []*float64{c.Minimum, c.Maximum} {
			if bound != nil && *bound < 1<<53 && *bound > -(1<<53) {
				to("near bound", int64(*bound)-1, int64(*bound), int64(*bound)+1)
			}
		}
	}
}

func readsOld(s *schema.Structural) bool {
	return slices.ContainsFunc(s.XValidations, func(r v1.ValidationRule) bool { return strings.Contains(r.Rule, "oldSelf") })
}
