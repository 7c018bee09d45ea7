package diff_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

var seed = flag.Uint64("seed", 1, "the seed of the mutations")

// A mutation is a pair of root schemas that differ at one node.
type mutation struct {
	edit
	group, kind string
	old, new    object
	// path leads to the node by property names, "[]" and "*".
	path []string
	// subresources holds those of each side.
	subresources [2]object
	// refused is set if the server does not take the new CRD.
	refused bool
}

func child(s object, step string) object {
	inner := properties(s)[step]
	switch step {
	case "[]":
		inner = s["items"]
	case "*":
		inner = s["additionalProperties"]
	}
	schema, _ := inner.(object)
	return schema
}

func node(s object, path []string) object {
	for _, step := range path {
		s = child(s, step)
	}
	return s
}

// paths lists the nodes of a schema, and drops their descriptions.
func paths(s object, at []string) [][]string {
	delete(s, "description")
	all := [][]string{at}
	for _, step := range append(slices.Sorted(maps.Keys(properties(s))), "[]", "*") {
		if inner := child(s, step); inner != nil && (len(at) > 0 || !slices.Contains([]string{"apiVersion", "kind", "metadata"}, step)) {
			all = append(all, paths(inner, append(slices.Clone(at), step))...)
		}
	}
	return all
}

// slim copies a schema without the optional objects and lists beside a path that no rule or combinator names.
// That keeps all that a witness must get right, and spares the judge most of its work.
func slim(t *testing.T, s object, path []string, named string) object {
	named += encode(t, []any{s[rulesKey], s["required"], s["oneOf"], s["anyOf"], s["allOf"], s["not"], s["default"], s["x-kubernetes-list-map-keys"]})
	slimmed := maps.Clone(s)
	into := func(step string) any {
		if len(path) > 0 && path[0] == step {
			return slim(t, child(s, step), path[1:], named)
		}
		return slim(t, child(s, step), nil, named)
	}
	for keyword, step := range map[string]string{"items": "[]", "additionalProperties": "*"} {
		if child(s, step) != nil {
			slimmed[keyword] = into(step)
		}
	}
	if properties(s) != nil {
		kept := object{}
		for name := range properties(s) {
			inner := child(s, name)
			if isLeaf := inner["properties"] == nil && inner["items"] == nil; isLeaf || len(properties(s)) < 3 || strings.Contains(named, name) || len(path) > 0 && path[0] == name {
				kept[name] = into(name)
			}
		}
		slimmed["properties"] = kept
	}
	return slimmed
}

func (m mutation) definition(schema, subresources object) object {
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": "things." + m.group},
		"spec": object{
			"group": m.group, "scope": "Namespaced", "names": object{"kind": m.kind, "plural": "things"},
			"versions": []any{object{"name": "v1", "served": true, "storage": true, "subresources": subresources, "schema": object{"openAPIV3Schema": schema}}},
		},
	}
}

func (m mutation) installable(t *testing.T, schema, subresources object) judge.Answer {
	return judge.CreateDefinition(decode(t, []byte(encode(t, m.definition(schema, subresources)))))
}

func (m mutation) servers(t *testing.T, schema, subresources object) servers {
	var crd v1.CustomResourceDefinition
	harness.Must(t, json.Unmarshal([]byte(encode(t, m.definition(schema, subresources))), &crd))
	server, err := judge.NewServer(&crd, crd.Spec.Versions[0])
	harness.Must(t, err)
	return servers{m.group + "/v1 " + m.kind: server}
}

// addSubresources gives some mutations a status, and makes some numbers the replicas of a scale that is kept or new.
func (m *mutation) addSubresources(r *rand.Rand) {
	m.subresources = [2]object{{}, {}}
	if r.IntN(3) == 0 {
		m.subresources = [2]object{{"status": object{}}, {"status": object{}}}
	}
	if node(m.old, m.path)["type"] != "integer" || len(m.path) < 2 || m.path[0] != "spec" || strings.ContainsAny(strings.Join(m.path, ""), "[*.") || r.IntN(2) == 0 {
		return
	}
	m.subresources[1]["scale"] = object{"specReplicasPath": "." + strings.Join(m.path, "."), "statusReplicasPath": ".status.scaled"}
	if r.IntN(2) == 0 {
		m.subresources[0]["scale"] = m.subresources[1]["scale"]
	} else {
		m.name, m.widens = m.name+", and add a scale", false
	}
}

type source struct {
	kind  string
	root  object
	paths [][]string
}

// mutate tries an edit at random nodes of a schema. Other edits may come first on both sides, which makes keywords
// meet that real schemas seldom combine, and the two sides may be swapped.
func mutate(t *testing.T, from source, e edit, group string, r *rand.Rand) (mutation, bool) {
	for range 30 {
		m := mutation{edit: e, group: group, kind: from.kind, path: pick(r, from.paths...)}
		if !e.apply(shallow(node(from.root, m.path)), r) && r.IntN(10) > 0 {
			continue
		}
		m.old = runtime.DeepCopyJSON(slim(t, from.root, m.path, ""))
		for range pick(r, 0, 0, 5, 15) {
			at := m.path[:max(0, len(m.path)-pick(r, 0, 0, 1))]
			if edited := runtime.DeepCopyJSON(m.old); pick(r, edits...).apply(node(edited, at), r) && node(edited, m.path) != nil {
				m.old = edited
			}
		}
		m.old, m.new = runtime.DeepCopyJSON(m.old), runtime.DeepCopyJSON(m.old)
		if !e.apply(node(m.new, m.path), r) || reflect.DeepEqual(m.old, m.new) {
			continue
		}
		if r.IntN(4) == 0 {
			m.old, m.new, m.name, m.widens = m.new, m.old, "undo: "+m.name, false
		}
		if m.addSubresources(r); !m.installable(t, m.old, m.subresources[0]).Accept {
			break
		}
		// Many edits give a CRD that the server refuses, and a few of those are enough.
		m.refused = !m.installable(t, m.new, m.subresources[1]).Accept
		return m, !m.refused || m.widens || r.IntN(3) == 0
	}
	return mutation{}, false
}

// shallow copies a node, without what is inside its properties and items.
func shallow(s object) object {
	copied := object{}
	for keyword, v := range s {
		switch keyword {
		case "properties":
			copied[keyword] = maps.Clone(v.(object))
		case "items", "additionalProperties":
			copied[keyword] = v
		default:
			copied[keyword] = runtime.DeepCopyJSONValue(v)
		}
	}
	return copied
}

func mutations(t *testing.T, crds []object, count int) []mutation {
	var sources []source
	for _, crd := range crds {
		spec := crd["spec"].(object)
		for _, version := range list(spec["versions"]) {
			if schema, ok := version.(object)["schema"].(object); ok {
				root := schema["openAPIV3Schema"].(object)
				sources = append(sources, source{spec["names"].(object)["kind"].(string), root, paths(root, nil)})
			}
		}
	}
	r := rand.New(rand.NewPCG(*seed, 0))
	var all []mutation
	for turn := 0; len(all) < count; turn++ {
		for range 8 {
			if m, ok := mutate(t, pick(r, sources...), edits[turn%len(edits)], fmt.Sprintf("m%d.example.com", len(all)), r); ok {
				all = append(all, m)
				break
			}
		}
	}
	return all
}

// checkMutations holds diff to the judge. It must say that the server refuses a CRD exactly when it does, raise an alarm
// whenever the judge finds a break and none for an edit that widens, and give true witnesses and effects.
func checkMutations(t *testing.T, crds []object, count int) {
	all, dir := mutations(t, crds, count), harness.WorkDir(t, "diff-"+t.Name())
	for _, m := range all {
		harness.WriteFile(t, filepath.Join(dir, "old", m.group+".json"), encode(t, m.definition(m.old, m.subresources[0])))
		harness.WriteFile(t, filepath.Join(dir, "new", m.group+".json"), encode(t, m.definition(m.new, m.subresources[1])))
	}
	byGroup := map[string][]finding{}
	for _, f := range findings(t, filepath.Join(dir, "old"), filepath.Join(dir, "new")) {
		byGroup[f.Group] = append(byGroup[f.Group], f)
	}
	var witnesses coverage
	var broken, shown, widening, refused int
	var objects []judgedObject
	for _, m := range all {
		found := byGroup[m.group]
		if slices.ContainsFunc(found, func(f finding) bool { return f.Rule == "definition-refused" }) != m.refused {
			t.Errorf("%s: %s at %s: the server says %v, and diff finds %s", m.group, m.name, m.path, m.installable(t, m.new, m.subresources[1]), found)
		}
		if m.refused {
			refused++
			continue
		}
		before, after := m.servers(t, m.old, m.subresources[0]), m.servers(t, m.new, m.subresources[1])
		alarmed := slices.ContainsFunc(found, finding.alarming)
		if m.widens {
			if widening++; alarmed {
				t.Errorf("%s: %s at %s only widens, but diff finds %s", m.group, m.name, m.path, found)
			}
		}
		victim := m.findBreak(t, before, after)
		for _, f := range found {
			// Edits can leave the old schema with no valid value, and so with nothing to show.
			if f.Witness != nil || victim != nil {
				witnesses.add(t, f, before, after)
			}
		}
		if victim != nil && victim.Old == nil {
			objects = append(objects, judgeObject(victim.Object, before[kindOf(victim.Object)], after[kindOf(victim.Object)]))
		}
		switch {
		case victim == nil:
			continue
		case !alarmed:
			t.Errorf("%s: %s at %s breaks %s, but diff finds only %s", m.group, m.name, m.path, encode(t, victim), found)
		case slices.ContainsFunc(found, func(f finding) bool { return f.Witness != nil }):
			shown++
		default:
			t.Errorf("%s breaks %.600s, which diff does not show: %s", m.name, encode(t, victim), found)
		}
		broken++
	}
	effects := map[string]int{}
	checkEffects(t, filepath.Join(dir, "old"), filepath.Join(dir, "new"), objects, effects)
	t.Logf("%d mutations, of which the server refuses %d and %d only widen; the judge finds a break in %d, and diff has a witness for %d of those; effects: %v",
		len(all), refused, widening, broken, shown, effects)
	if broken < len(all)/5 || refused == 0 {
		t.Error("the judge finds too few breaks to hold diff to anything")
	}
	witnesses.check(t)
}

// probes lists values that lie on either side of what the edits set.
var probes = []any{
	nil, true, false, int64(-1), int64(0), int64(1), int64(2), int64(3), int64(6), int64(70001), int64(1) << 31, 0.25, 2.75,
	"", "a", "A b/c", "web", "b-2", "30s", "192.0.2.1", strings.Repeat("a", 64), strings.Repeat("a", 301), []any{}, object{}, object{"other": "a"},
}

// findBreak looks, with the judge's own generator, for a create or an update that the old schema accepts under strict
// validation and that the new one refuses or prunes.
func (m mutation) findBreak(t *testing.T, before, after servers) *judge.Request {
	key := m.group + "/v1 " + m.kind
	was, is := before[key], after[key]
	requests, err := judge.Requests(m.servers(t, m.focused(), object{}), "", 20, int64(*seed))
	harness.Must(t, err)
	if i := slices.IndexFunc(requests, func(r judge.Request) bool { return r.Accept }); i >= 0 && len(m.path) > 0 {
		valid := requests[i].Object
		for _, probe := range probes {
			probed := replaced(valid, m.path, probe).(object)
			requests = append(requests, judge.Request{Object: probed})
			if strings.Contains(m.name, "transition") {
				requests = append(requests, judge.Request{Object: probed, Old: valid}, judge.Request{Object: valid, Old: probed})
			}
		}
	}
	for _, r := range requests {
		switch {
		case m.listAsString(r.Object) || !takes(was, r.Object):
		case r.Old != nil:
			if !m.listAsString(r.Old) && takes(was, r.Old) && was.Answer(r.Object, r.Old).Accept && !is.Answer(r.Object, r.Old).Accept {
				return &r
			}
		case !takes(is, r.Object) || loses(was.Create(r.Object).Stored, is.Create(r.Object).Stored):
			return &r
		}
	}
	return nil
}

// focused gives the old schema with the way to the node required, so that generated objects reach it.
func (m mutation) focused() object {
	root := runtime.DeepCopyJSON(m.old)
	for i, step := range m.path {
		switch s := node(root, m.path[:i]); {
		case step == "*":
			s["minProperties"] = int64(1)
		case step != "[]":
			s["required"] = append(list(s["required"]), step)
		case s["minItems"] == nil:
			s["minItems"] = int64(1)
		}
	}
	return root
}

func replaced(v any, path []string, with any) any {
	if len(path) == 0 {
		return with
	}
	if items := list(v); len(items) > 0 {
		return append([]any{replaced(items[0], path[1:], with)}, items[1:]...)
	}
	members, _ := v.(object)
	key := strings.Replace(path[0], "*", "key", 1)
	return withDefaults(object{key: replaced(members[key], path[1:], with)}, withDefaults(members, object{}))
}

// listAsString tells the one bug of the server that is left out of its verdicts: a list passes for a string with a format.
func (m mutation) listAsString(candidate object) bool {
	var holds func(s object, v any) bool
	holds = func(s object, v any) bool {
		if items, isList := v.([]any); isList {
			return s["format"] != nil || slices.ContainsFunc(items, func(item any) bool { return holds(child(s, "[]"), item) })
		}
		members, _ := v.(object)
		for key, member := range members {
			if holds(child(s, key), member) || holds(child(s, "*"), member) {
				return true
			}
		}
		return false
	}
	return holds(m.old, candidate)
}

// loses reports whether a key of before is missing from after, at any depth.
func loses(before, after any) bool {
	for i, item := range list(before) {
		if i >= len(list(after)) || loses(item, list(after)[i]) {
			return true
		}
	}
	members, _ := before.(object)
	others, _ := after.(object)
	for key, member := range members {
		if other, kept := others[key]; !kept || loses(member, other) {
			return true
		}
	}
	return false
}
