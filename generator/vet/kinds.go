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
	"github.com/crdbind/crdbind/internal/kube/builtin"
	"github.com/crdbind/crdbind/internal/kube/meta"
	"github.com/crdbind/crdbind/internal/words"
)

// kinds finds the schema of each object, and reads a CRD when the first object of its kind comes.
type kinds struct {
	options validate.Options
	release *builtin.Release
	builtIn definition
	// among has the CRDs among the manifests, which are about to replace those that were given.
	among, given *catalog.Catalog

	// names lists every kind that is known.
	names func() []catalog.Name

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
	if k.release, err = builtin.Lookup(options.Kubernetes); err != nil {
		return nil, err
	}
	k.names = sync.OnceValue(k.listNames)
	k.builtIn.validator, err = validate.New(nil, k.options)
	return k, err
}

// lookUp gives what is known of an object's kind. Its validator knows the built-in kinds, whatever else it does.
func (k *kinds) lookUp(ctx context.Context, o objects.Object) *definition {
	if k.release.Kind(o.APIVersion, o.Kind) != nil || o.Group() == "apiextensions.k8s.io" {
		return &k.builtIn
	}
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

// isReview reports a built-in kind such as TokenReview, which is a question to the server and has no schema in the table.
func isReview(o objects.Object) bool {
	return (o.Group() == "authentication.k8s.io" || o.Group() == "authorization.k8s.io") && strings.HasSuffix(o.Kind, "Review")
}

func (k *kinds) listNames() []catalog.Name {
	var names []catalog.Name
	for _, kind := range k.release.Kinds() {
		names = append(names, catalog.Name{Group: meta.Group(kind.APIVersion), Kind: kind.Name})
	}
	return slices.Concat(slices.Compact(names), k.among.Names(), k.given.Names())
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
	what := fmt.Sprintf("%s has no version %q", o.Kind, meta.Version(o.APIVersion))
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
	for _, name := range k.names() {
		if name.Group == o.Group() {
			inGroup = append(inGroup, name.Kind)
		} else if name.Kind == o.Kind {
			groups = append(groups, name.Group)
		}
	}
	if kind, ok := words.Nearest(o.Kind, inGroup); ok && kind != o.Kind && len(o.Kind) <= len(kind)+2 {
		return cause("kind", MissingSchema, fmt.Sprintf("%s; did you mean %q?", what, kind)), true
	}
	// Many groups have a Certificate or a Cluster, so another group is a guess only if it is near, or this one cannot be.
	group, isNear := words.Nearest(o.Group(), groups)
	if !isNear && groups != nil && !strings.Contains(o.Group(), ".") {
		group, isNear = groups[0], true
	}
	if isNear && group != "" {
		return cause("apiVersion", MissingSchema, fmt.Sprintf("%s; did you mean the group %q?", what, group)), true
	}
	if !strings.Contains(o.Group(), ".") {
		return cause("kind", MissingSchema, fmt.Sprintf("%s: Kubernetes %s has no such kind, and a CRD's group has a dot", what, k.release)), true
	}
	return cause("kind", MissingSchema, what+"; give its CRD with --schemas, or pass over such objects with --missing-schemas skip"), false
}
