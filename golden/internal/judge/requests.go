package judge

import (
	"fmt"
	"maps"
	"math/rand"
	"path"
	"slices"
	"strings"
)

// A Request is one create, or one update that replaces Old, and the server's answer.
type Request struct {
	APIVersion string         `json:"apiVersion"`
	Kind       string         `json:"kind"`
	Origin     string         `json:"origin"`
	Change     string         `json:"change,omitempty"`
	Object     map[string]any `json:"object"`
	Old        map[string]any `json:"old,omitempty"`
	Answer
}

var metadataSamples = []map[string]any{
	{},
	{"generateName": "sample-"},
	{"generateName": "Sample-"},
	{"name": "Upper"},
	{"name": "a.b-c"},
	{"name": strings.Repeat("a", 254)},
	{"name": "sample", "namespace": "a.b"},
	{"name": "sample", "lables": map[string]any{}},
	{"name": "sample", "labels": map[string]any{"example.com/tier": "front end"}},
	{"name": "sample", "labels": map[string]any{"a/b/c": "x", "long": strings.Repeat("x", 64)}},
	{"name": "sample", "labels": map[string]any{"replicas": int64(3)}},
	{"name": "sample", "labels": map[string]any{"empty": nil}, "creationTimestamp": nil},
	{"name": "sample", "annotations": map[string]any{"Example.com/Note": "any text", "no spaces": ""}},
	{"name": "sample", "annotations": map[string]any{"enabled": true}},
	{"name": "sample", "finalizers": []any{"example.com/clean up"}},
	{"name": "sample", "ownerReferences": []any{map[string]any{"apiVersion": "v1", "kind": "Pod", "name": "owner"}}},
}

// requests gives the examples, up to limit creates with one or more changes, and up to limit updates.
// A third of the updates start from an invalid object, as if an earlier CRD had let it in.
// Each update of a kind has a name of its own.
func requests(s *Server, originals []original, limit int, random *rand.Rand) []Request {
	m := mutator{Rand: random, updates: true}
	for depth := range 5 {
		originals = append(originals, original{"made from the schema", m.resource(s, depth)})
	}
	var all []Request
	var valid, invalid []original
	add := func(origin, change string, object, old map[string]any) Answer {
		if listAsString(object, s.schema) {
			return Answer{}
		}
		all = append(all, Request{s.apiVersion, s.kind, origin, change, object, old, s.Answer(object, old)})
		return all[len(all)-1].Answer
	}
	keep := func(o original, a Answer) {
		o.object = withMetadata(o.object, map[string]any{"name": "sample"})
		if a.Accept {
			valid = append(valid, o)
		} else if len(a.Errors) > 0 && !slices.ContainsFunc(a.Errors, func(e Error) bool { return e.Type == "BadRequest" }) {
			invalid = append(invalid, o)
		}
	}
	for _, o := range originals {
		keep(o, add(o.origin, "", o.object, nil))
	}
	for i := 0; i < limit && len(valid) > 0; i++ {
		o := pick(m, valid...)
		if i%10 == 0 {
			add(o.origin, "metadata", withMetadata(o.object, pick(m, metadataSamples...)), nil)
			continue
		}
		if i%10 == 1 && len(invalid) > 0 {
			o = pick(m, invalid...) // several errors at once
		}
		if object, change := m.mutate(o.object, s.schema); change != "" {
			keep(original{o.origin, object}, add(o.origin, change, object, nil))
		}
	}
	for i := 0; i < limit && len(valid) > 0; i++ {
		o := pick(m, valid...)
		if i%3 == 0 && len(invalid) > 0 {
			o = pick(m, invalid...)
		}
		old := withMetadata(o.object, map[string]any{"name": fmt.Sprintf("%s-%d", path.Base(s.apiVersion), i)})
		if object, change := m.mutate(old, s.schema); change != "" && add(o.origin, change, object, old).Accept && i%3 != 0 {
			valid = append(valid, original{o.origin, object})
		}
	}
	return all
}

func withMetadata(object, metadata map[string]any) map[string]any {
	object = maps.Clone(object)
	object["metadata"] = metadata
	return object
}
