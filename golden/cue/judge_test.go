package cue

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	cueerrors "cuelang.org/go/cue/errors"
	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

// A tally compares verdicts with the judge's.
type tally struct {
	cases, refusals int
	// missed lists the objects that only the server refuses, and subsets counts the exports that took a whole default.
	missed  []string
	subsets int
}

// judge fails the test for an object that the server accepts, and that CUE refuses or exports differently.
func (o *output) judge(t *testing.T, cases []harness.Case) tally {
	t.Helper()
	var result tally
	for _, c := range cases {
		object := decode(t, c.Object)
		if c.AcceptStrict && losesNull(object, decode(t, c.Stored)) {
			continue
		}
		result.cases++
		name := fmt.Sprintf("%s from %s (%s)", c.Kind, c.Origin, c.Change)
		value, err := o.vet(t, c.APIVersion, c.Kind, c.Object)
		switch {
		case err != nil && c.AcceptStrict:
			t.Errorf("%s is wrongly refused: %.600s\n%.600s", name, cueerrors.Details(err, nil), c.Object)
		case err != nil && slices.Equal(c.Reasons, []string{"cel"}) && !holdsNull(object) && value.Validate() != nil:
			t.Errorf("%s breaks only a rule, which should wait for a concrete value: %.600v", name, err)
		case err != nil:
			result.refusals++
		case !c.AcceptStrict:
			result.missed = append(result.missed, fmt.Sprintf("%s: %.300s", name, c.Message))
		default:
			exported, err := value.MarshalJSON()
			harness.Must(t, err)
			if got, want := decode(t, exported), decode(t, c.Stored); !cmp.Equal(got, want) {
				if result.subsets++; !o.differsByDefault(object, got, want) {
					t.Errorf("%s is exported differently (-stored +exported):\n%s", name, cmp.Diff(want, got))
				}
			}
		}
	}
	return result
}

func decode(t *testing.T, data []byte) any {
	t.Helper()
	var value any
	harness.Must(t, json.Unmarshal(data, &value))
	return value
}

// children gives the members of an object or a list, by key or index.
func children(value any) map[string]any {
	members, _ := value.(map[string]any)
	if items, ok := value.([]any); ok {
		members = map[string]any{}
		for i, item := range items {
			members[fmt.Sprint(i)] = item
		}
	}
	return members
}

// losesNull reports whether the server dropped or replaced a null, which it does where a field is not nullable.
// It leaves the metadata of a whole object as it is, where it reads any null as an absent field.
func losesNull(object, stored any) bool {
	kept := children(stored)
	for key, member := range children(object) {
		after, present := kept[key]
		if member == nil && (!present || after != nil) || losesNull(member, after) {
			return true
		}
	}
	metadata := children(children(object)["metadata"])
	for key, member := range metadata {
		if children(object)["kind"] != nil && key != "creationTimestamp" && holdsNull(member) {
			return true
		}
	}
	return false
}

func holdsNull(value any) bool {
	for _, member := range children(value) {
		if holdsNull(member) {
			return true
		}
	}
	return value == nil
}

// differsByDefault reports whether the export differs from what is stored only where it holds the whole of a default,
// of which the object wrote a part.
func (o *output) differsByDefault(object, exported, stored any) bool {
	isTaken := func(whole any) bool { return isSubset(whole, exported) && !isSubset(whole, object) }
	if cmp.Equal(exported, stored) || object != nil && isSubset(object, exported) && slices.ContainsFunc(o.defaults, isTaken) {
		return true
	}
	got, want := children(exported), children(stored)
	for key, member := range want {
		if !o.differsByDefault(children(object)[key], got[key], member) {
			return false
		}
	}
	return len(want) > 0 && len(got) == len(want)
}

func isSubset(part, whole any) bool {
	if children(part) == nil || children(whole) == nil {
		return cmp.Equal(part, whole)
	}
	for key, member := range children(part) {
		if other, present := children(whole)[key]; !present || !isSubset(member, other) {
			return false
		}
	}
	return true
}

// eachSchemaObject calls visit for each object in the CRDs of a file or a folder.
func eachSchemaObject(t *testing.T, crds string, visit func(map[string]any)) {
	t.Helper()
	var walk func(value any)
	walk = func(value any) {
		members := children(value)
		visit(members)
		for _, member := range members {
			walk(member)
		}
	}
	harness.Must(t, judge.EachDocument(crds, func(_ string, object map[string]any) error {
		walk(object["spec"])
		return nil
	}))
}

// noteDefault records a schema's default, if it is an object or a list.
func (o *output) noteDefault(t *testing.T, schema map[string]any) {
	t.Helper()
	if _, isSchema := schema["type"].(string); isSchema && len(children(schema["default"])) > 0 {
		text, err := json.Marshal(schema["default"])
		harness.Must(t, err)
		o.defaults = append(o.defaults, decode(t, text))
	}
}
