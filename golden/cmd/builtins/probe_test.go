//go:build realstack

package main

import (
	"encoding/json"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/cluster"
	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/google/go-cmp/cmp"
)

var probe = flag.Bool("probe", false, "record what the kube-apiserver enforces")

// TestEnforced breaks each thing that the source asks for, in each place of each kind, and sees whether a server minds.
func TestEnforced(t *testing.T) {
	if !*probe && !harness.Full() {
		t.Skip("thousands of requests: runs with -probe, or in the full matrix")
	}
	client := cluster.Start(t).Client(t)
	minor := client.Minor(t)
	probed, err := readRelease(minor)
	harness.Must(t, err)
	last, err := readRelease(newest)
	harness.Must(t, err)
	p := &prober{t: t, client: client, source: probed, newest: last, answers: map[string][]harness.Cause{}}
	enforced := facts{}
	for _, k := range probed.kinds() {
		if client.Creates(t, k.apiVersion, k.name) {
			p.kind = k
			p.names(enforced)
			p.object(k.typeName, nil, nil, func(object map[string]any) map[string]any { return object })
		}
	}
	p.conclude(enforced)
	if *probe {
		harness.WriteFile(t, enforcedFile(minor), enforced.String())
	} else if diff := cmp.Diff(harness.ReadFile(t, enforcedFile(minor)), enforced.String()); diff != "" {
		t.Errorf("the server enforces other things than were recorded:\n%s", diff)
	}
}

type prober struct {
	t              *testing.T
	client         *cluster.Client
	source, newest *source
	kind           kind
	trials         []trial
	// answers spares the server the requests that recur.
	answers map[string][]harness.Cause
}

// A trial is one fact in one place.
type trial struct {
	fact string
	// through lists the fields that lead to the place.
	through  []string
	enforced bool
}

// conclude keeps a field as a way in if enough under it is enforced, and a fact if it is in all places that those reach.
func (p *prober) conclude(enforced facts) {
	tried, held := map[string]int{}, map[string]int{}
	for _, t := range p.trials {
		for _, subject := range t.through {
			if tried[subject]++; t.enforced {
				held[subject]++
			}
		}
	}
	for subject := range held {
		// Old servers check one field of a StatefulSet's pods. To look inside those would cost the facts of all pods.
		if held[subject]*10 >= tried[subject] {
			enforced[subject+" "+inside] = true
		}
	}
	refuted := facts{}
	for _, t := range p.trials {
		if !t.enforced && !slices.ContainsFunc(t.through, func(subject string) bool { return !enforced.has(subject, inside) }) {
			refuted[t.fact] = true
			p.t.Logf("not enforced: %s, through %v", t.fact, t.through)
		}
	}
	for _, t := range p.trials {
		if t.enforced && !refuted[t.fact] {
			enforced[t.fact] = true
		}
	}
}

func (p *prober) send(name string, object map[string]any) []harness.Cause {
	object["apiVersion"], object["kind"], object["metadata"] = p.kind.apiVersion, p.kind.name, map[string]any{"name": name}
	text, err := json.Marshal(object)
	harness.Must(p.t, err)
	if _, known := p.answers[string(text)]; !known {
		p.answers[string(text)] = p.client.TryCreate(p.t, object).Errors
	}
	return p.answers[string(text)]
}

// names records each rule whose breach the server refuses, provided that it takes a plain name.
func (p *prober) names(enforced facts) {
	refuses := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return !slices.ContainsFunc(p.send(name, p.sampleObject(p.kind.typeName)), func(c harness.Cause) bool { return c.Path == "metadata.name" })
		})
	}
	if refuses("a") || !refuses("a:b", "a_b", "Ab", "-a", strings.Repeat("a.", 127)+"a") {
		return
	}
	for rule, holds := range map[string]bool{
		"subdomain":   true,
		"subdomain52": refuses(strings.Repeat("a", 53)),
		"label":       refuses("a.b", strings.Repeat("a", 64)),
		"label1035":   refuses("a.b", strings.Repeat("a", 64), "1a"),
	} {
		if holds {
			enforced[p.kind.typeName+" "+rule] = true
		}
	}
}

func (p *prober) fields(s *source, name string) []field {
	if _, ok := s.types[name]; !ok {
		return nil
	}
	fields, err := s.fields(name)
	harness.Must(p.t, err)
	return fields
}

// unmarkedRequired lists fields that the source calls optional, only so that a patch may leave them out.
var unmarkedRequired = []string{"core/v1.Container.image"}

// mayBeRequired goes by the newest source, whose markers are the most careful and which has every relaxation.
func (p *prober) mayBeRequired(owner string, f field) bool {
	later := p.fields(p.newest, owner)
	if i := slices.IndexFunc(later, func(l field) bool { return l.key == f.key }); i >= 0 {
		f = later[i]
	}
	return f.calledRequired || slices.Contains(unmarkedRequired, owner+"."+f.key)
}

func (p *prober) sampleObject(name string) map[string]any {
	object := map[string]any{}
	for _, f := range p.fields(p.source, name) {
		if p.mayBeRequired(name, f) {
			object[f.key] = wrapped(f, p.sample(f))
		}
	}
	return object
}

var samples = map[string]any{
	"string": "a", "bool": true, "int32": 1, "int64": 1, "number": 1, "intorstring": 1, "quantity": "1", "duration": "1s", "bytes": "YQ==",
	"time": "2024-01-01T00:00:00Z", "microtime": "2024-01-01T00:00:00.000000Z", "any": map[string]any{}, "metadata": map[string]any{},
}

func (p *prober) sample(f field) any {
	if f.leaf == "" {
		return p.sampleObject(f.name)
	}
	if values := p.values(f); len(values) > 0 {
		return values[0]
	}
	return samples[f.leaf]
}

func (p *prober) values(f field) []string {
	if f.leaf != "string" || f.name == "" {
		return nil
	}
	return p.source.values(f.name)
}

func wrapped(f field, value any) any {
	for _, wrapper := range slices.Backward(f.wrappers) {
		switch wrapper {
		case "[]":
			value = []any{value}
		case "{}":
			value = map[string]any{"a": value}
		}
	}
	return value
}

// object tries the fields of a struct. whole makes an object of the kind that has such a struct under the given keys.
func (p *prober) object(name string, through, keys []string, whole func(map[string]any) map[string]any) {
	for _, f := range p.fields(p.source, name) {
		subject, path := name+"."+f.key, append(slices.Clone(keys), f.key)
		with := func(value any) map[string]any {
			object := p.sampleObject(name)
			if object[f.key] = nil; value != nil {
				object[f.key] = wrapped(f, value)
			}
			return whole(object)
		}
		try := func(word string, proves func(harness.Cause) bool, breaches ...any) {
			before := p.send("a", with(p.sample(f)))
			enforced := !slices.ContainsFunc(breaches, func(breach any) bool {
				return !slices.ContainsFunc(p.send("a", with(breach)), func(c harness.Cause) bool {
					return !slices.Contains(before, c) && strings.HasSuffix(plainPath(c.Path), strings.ToLower("."+f.key+".")) && proves(c)
				})
			})
			// Where the place itself is forbidden, the server need not look further.
			forbidden := func(c harness.Cause) bool {
				refused := c.Type == "FieldValueForbidden" || strings.Contains(c.Message, "auto-generated")
				return refused && strings.HasPrefix(plainPath(strings.Join(path, ".")), plainPath(c.Path))
			}
			if enforced || !slices.ContainsFunc(before, forbidden) {
				p.trials = append(p.trials, trial{subject + " " + word, through, enforced})
			}
		}
		// A struct that is no pointer is the same to the server when absent as when empty.
		if p.mayBeRequired(name, f) && (f.leaf != "" && f.leaf != "metadata" || f.wrappers != nil) {
			try(required, func(harness.Cause) bool { return true }, nil)
		}
		if values := p.values(f); len(values) > 0 {
			otherCase := strings.ToLower(values[0])
			if otherCase == values[0] {
				otherCase = strings.ToUpper(otherCase)
			}
			try(enum, func(c harness.Cause) bool { return p.provesClosed(f.name, values, c) }, "example.com/bogus", otherCase)
		}
		if f.leaf == "" && !slices.Contains(through, subject) {
			p.object(f.name, append(slices.Clone(through), subject), path, func(inner map[string]any) map[string]any { return with(inner) })
		}
	}
}

var (
	subscript = regexp.MustCompile(`\[[^]]*]`)
	quoted    = regexp.MustCompile(`"([^"]*)"`)
)

// plainPath drops what the server's spelling of a path may add to the keys, and puts a dot at each end.
func plainPath(path string) string {
	return "." + strings.ToLower(subscript.ReplaceAllString(path, "")) + "."
}

// unmarkedEnums lists enums that neither the source nor the server's message shows to be such.
var unmarkedEnums = []string{"meta/v1.LabelSelectorOperator", "autoscaling/v2.MetricTargetType"}

// provesClosed reports whether a refusal shows that the constants of a type are all that the server takes.
func (p *prober) provesClosed(typeName string, values []string, c harness.Cause) bool {
	_, list, listed := strings.Cut(c.Message, "supported values:")
	if !listed {
		return p.newest.types[typeName].markers.has("enum") || slices.Contains(unmarkedEnums, typeName)
	}
	return !slices.ContainsFunc(quoted.FindAllStringSubmatch(list, -1), func(match []string) bool { return match[1] != "" && !slices.Contains(values, match[1]) })
}
