package vet

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/catalog"
	"github.com/crdbind/crdbind/generator/internal/objects"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/words"
)

// kinds finds the schema of each object, and reads a CRD when the first object of its kind comes.
type kinds struct {
	options validate.Options
	builtIn *validate.Validator
	// among has the CRDs among the manifests, which are about to replace those that were given.
	among, given *catalog.Catalog

	mu          sync.Mutex
	definitions map[catalog.Name]*definition
}

// A definition is what the CRDs say of one kind. It has no versions if there is none that can be read.
type definition struct {
	read      sync.Once
	versions  []*model.Kind
	validator *validate.Validator
	problems  []diag.Diagnostic
}

func newKinds(options Options) (*kinds, error) {
	k := &kinds{
		options: validate.Options{Kubernetes: options.Kubernetes},
		given:   (*catalog.Catalog)(options.Schemas), definitions: map[catalog.Name]*definition{},
	}
	if k.given == nil {
		k.given = new(catalog.Catalog)
	}
	var err error
	k.builtIn, err = validate.New(&model.Model{}, k.options)
	return k, err
}

func (k *kinds) isBuiltIn(o objects.Object) bool {
	return k.builtIn.Create(map[string]any{"apiVersion": o.APIVersion, "kind": o.Kind}).Verdict != validate.Skipped
}

func (k *kinds) builtInNames() []catalog.Name { return nil }

func (k *kinds) defined(ctx context.Context, o objects.Object) *definition {
	name := catalog.Name{Group: o.Group(), Kind: o.Kind}
	k.mu.Lock()
	d := k.definitions[name]
	if d == nil {
		d = new(definition)
		k.definitions[name] = d
	}
	k.mu.Unlock()
	d.read.Do(func() {
		// A CRD among the manifests has a result of its own, which says what is wrong with it.
		versions, ownProblems := k.among.Versions(ctx, name)
		if versions == nil {
			versions, d.problems = k.given.Versions(ctx, name)
		}
		if versions == nil {
			d.problems = append(d.problems, ownProblems...)
		}
		served := slices.DeleteFunc(slices.Clone(versions), func(version *model.Kind) bool { return !version.Served })
		d.versions = versions
		d.validator, _ = validate.New(&model.Model{Packages: []*model.Package{{Kinds: served}}}, k.options) // newKinds tried the options
	})
	return d
}

// warnings says what was wrong with the schemas that were needed. None of it stops a run.
func (k *kinds) warnings() []diag.Diagnostic {
	var all []diag.Diagnostic
	for _, d := range k.definitions {
		for _, problem := range d.problems {
			problem.Severity = diag.Warning
			all = append(all, problem)
		}
	}
	return all
}

func (d *definition) served(apiVersion string) *model.Kind {
	for _, version := range d.versions {
		if version.Served && version.APIVersion() == apiVersion {
			return version
		}
	}
	return nil
}

func (d *definition) whyUnserved(o objects.Object) string {
	var served []string
	what := fmt.Sprintf("%s has no version %q", o.Kind, o.APIVersion[strings.LastIndex(o.APIVersion, "/")+1:])
	for _, version := range d.versions {
		if version.Served {
			served = append(served, version.APIVersion())
		} else if version.APIVersion() == o.APIVersion {
			what = fmt.Sprintf("%s is no longer served as %s", o.Kind, version.Version)
		}
	}
	if served == nil {
		return what + ", and its CRD serves no other"
	}
	return what + "; use " + strings.Join(served, " or ")
}

// whyMissing explains an unknown kind, and reports whether it looks like a slip for a known one.
func (k *kinds) whyMissing(o objects.Object, d *definition) (e validate.Error, isSlip bool) {
	what := fmt.Sprintf("no schema for %s %s", o.APIVersion, o.Kind)
	if len(d.problems) > 0 {
		return cause("kind", MissingSchema, fmt.Sprintf("%s: its definition cannot be read; see %s", what, d.problems[0].Pos)), false
	}
	var inGroup, groups []string
	for _, name := range slices.Concat(k.builtInNames(), k.among.Names(), k.given.Names()) {
		if name.Group == o.Group() {
			inGroup = append(inGroup, name.Kind)
		} else if name.Kind == o.Kind {
			groups = append(groups, name.Group)
		}
	}
	if kind, ok := words.Nearest(o.Kind, inGroup); ok && kind != o.Kind && len(o.Kind) <= len(kind)+2 {
		return cause("kind", MissingSchema, fmt.Sprintf("%s; did you mean %q?", what, kind)), true
	}
	// Many groups have a Certificate or a Cluster, so another group is a guess only if this one looks wrong.
	group, isNear := words.Nearest(o.Group(), groups)
	if isNear = isNear && group != ""; !isNear && len(groups) > 0 && (!strings.Contains(o.Group(), ".") || inGroup != nil && len(groups) == 1) {
		group, isNear = groups[0], true
	}
	switch {
	case isNear && group == "":
		return cause("apiVersion", MissingSchema, what+`; did you mean "v1"?`), true
	case isNear:
		return cause("apiVersion", MissingSchema, fmt.Sprintf("%s; did you mean the group %q?", what, group)), true
	}
	return cause("kind", MissingSchema, what+"; give its CRD with --schemas, or pass over such objects with --missing-schemas skip"), false
}
