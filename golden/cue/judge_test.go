package cue

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	cueerrors "cuelang.org/go/cue/errors"
	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

// defaultModes lists the values of cue.defaults.
var defaultModes = []string{"fill", "none"}

// A trialRun is the CUE target with one value of cue.defaults, and what it has seen of its suites.
type trialRun struct {
	defaults string
	// inspect, if set, is given each suite's output.
	inspect func(conformance.Suite, *output)
	// compounds holds the objects and lists that are defaults.
	compounds []any
	// statusKinds holds the "apiVersion Kind" of each kind whose status is a subresource.
	statusKinds map[string]bool
}

// conform holds the output to the judge's answers, but for the known gaps and any more.
func (r *trialRun) conform(t *testing.T, suites []conformance.Suite, more ...conformance.Gap) {
	t.Helper()
	gaps := []conformance.Gap{{
		Name: "a stray null", Reason: "CUE cannot drop a null from a field that is not nullable",
		Covers: func(c harness.Case, _ conformance.Answer) bool {
			return c.AcceptStrict && losesNull(decode(t, c.Object), decode(t, c.Stored))
		},
	}, {
		Name: "a part of a default", Reason: "CUE cannot tell it from an absent field, and exports the whole default",
		Covers: func(c harness.Case, a conformance.Answer) bool {
			return c.AcceptStrict && a.Stored != nil && r.differsByDefault(decode(t, c.Object), decode(t, a.Stored), decode(t, c.Stored))
		},
	}}
	conformance.Target{Strict: true, Ask: r.ask, Gaps: append(gaps, more...)}.Run(t, suites)
}

func (r *trialRun) ask(t *testing.T, suites []conformance.Suite) (answers []conformance.Answer) {
	r.statusKinds = map[string]bool{}
	for _, suite := range suites {
		o := generate(t, filepath.Join(r.defaults, suite.Name), "--opt", "cue.defaults="+r.defaults, suite.CRDs)
		o.checkFormat(t)
		eachSchemaObject(t, suite.CRDs, func(object map[string]any) { r.note(t, object) })
		if r.inspect != nil {
			r.inspect(suite, o)
		}
		for _, c := range suite.Cases {
			answers = append(answers, r.answer(t, o, c))
		}
	}
	return answers
}

func (r *trialRun) answer(t *testing.T, o *output, c harness.Case) conformance.Answer {
	t.Helper()
	object := children(decode(t, c.Object))
	value, err := o.vet(t, c.APIVersion, c.Kind, c.Object)
	if err != nil {
		if slices.Equal(c.Reasons, []string{"cel"}) && !holdsNull(object) && value.Validate() != nil {
			t.Errorf("%s breaks only a rule, which should wait for a concrete value: %.600v\n%.600s", c.Kind, err, c.Object)
		}
		if !c.AcceptStrict {
			return conformance.Answer{} // wording an error takes longer than finding it
		}
		return conformance.Answer{Detail: cueerrors.Details(err, nil)}
	}
	text, err := value.MarshalJSON()
	harness.Must(t, err)
	exported := children(decode(t, text))
	if r.defaults == "none" {
		if diff := cmp.Diff(object, exported); diff != "" {
			t.Errorf("%s is not exported as it is written:\n%s", c.Kind, diff)
		}
		return conformance.Answer{Accept: true}
	}
	// The judge fills in a status that the author left out, and a server with the subresource does not.
	if _, written := object["status"]; !written && r.statusKinds[c.APIVersion+" "+c.Kind] && c.Stored != nil {
		if exported["status"] != nil {
			t.Errorf("%s gains a status", c.Kind)
		}
		if status, filled := children(decode(t, c.Stored))["status"]; filled {
			exported["status"] = status
		}
	}
	text, err = json.Marshal(exported)
	harness.Must(t, err)
	return conformance.Answer{Accept: true, Stored: text}
}

// note records a schema's default if it is an object or a list, and the versions of a CRD that have the status subresource.
func (r *trialRun) note(t *testing.T, object map[string]any) {
	t.Helper()
	if len(children(object["default"])) > 0 {
		text, err := json.Marshal(object["default"])
		harness.Must(t, err)
		r.compounds = append(r.compounds, decode(t, text))
	}
	for _, version := range children(object["versions"]) {
		if version := children(version); children(version["subresources"])["status"] != nil {
			r.statusKinds[fmt.Sprint(object["group"], "/", version["name"], " ", children(object["names"])["kind"])] = true
		}
	}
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
func (r *trialRun) differsByDefault(object, exported, stored any) bool {
	if cmp.Equal(exported, stored) || r.tookDefault(object, exported) {
		return true
	}
	got, want := children(exported), children(stored)
	for key, member := range want {
		if !r.differsByDefault(children(object)[key], got[key], member) {
			return false
		}
	}
	return len(want) > 0 && len(got) == len(want)
}

func (r *trialRun) tookDefault(object, exported any) bool {
	isTaken := func(whole any) bool { return isSubset(whole, exported) && !isSubset(whole, object) }
	return object != nil && isSubset(object, exported) && slices.ContainsFunc(r.compounds, isTaken)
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
