// Package crd reads CustomResourceDefinitions, and the Crossplane XRDs that stand for them, into the model.
package crd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// A Definition is one CRD.
type Definition struct {
	// Versions is sorted by version, and empty if the CRD is too broken to have any.
	Versions []Version
	// Diagnostics concern the CRD as a whole.
	Diagnostics []diag.Diagnostic
}

// A Version is one version of a CRD, with what is wrong with it, which matters only if the user wants that version.
type Version struct {
	Kind        *model.Kind
	Diagnostics []diag.Diagnostic
}

const crdKind, xrdKind = "CustomResourceDefinition", "CompositeResourceDefinition"

// MayDefine reports whether an object of this kind can be, or hold, a definition.
func MayDefine(kind string) bool {
	return kind == "List" || slices.Contains([]string{crdKind, xrdKind}, strings.TrimSuffix(kind, "List"))
}

// IsNeeded asks needs about the kind that a CRD defines. One that does not name it is read, so that it is reported.
func IsNeeded(crd document.Node, needs func(group, kind string) bool) bool {
	group, kind, claim := crd.Get("spec", "group").String(), crd.Get("spec", "names", "kind").String(), crd.Get("spec", "claimNames", "kind").String()
	return needs == nil || group == "" || kind == "" || needs(group, kind) || claim != "" && needs(group, claim)
}

// Read gives the definitions in a document: the document itself, or the items of a list.
// It passes over those that needs, which may be nil, turns down, and reports whether there were any.
func Read(root document.Node, needs func(group, kind string) bool) (definitions []Definition, unneeded bool) {
	// The items of a typed list state no apiVersion and kind.
	var visit func(n document.Node, apiVersion, kind string)
	visit = func(n document.Node, apiVersion, kind string) {
		apiVersion, kind = cmp.Or(n.Get("apiVersion").String(), apiVersion), cmp.Or(n.Get("kind").String(), kind)
		switch itemKind, isList := strings.CutSuffix(kind, "List"); {
		case isList:
			for _, item := range n.Get("items").Items() {
				visit(item, apiVersion, itemKind)
			}
		case !MayDefine(kind):
		case IsNeeded(n, needs):
			definitions = append(definitions, read(n, apiVersion, kind)...)
		default:
			unneeded = true
		}
	}
	visit(root, "", "")
	return definitions, unneeded
}

func read(n document.Node, apiVersion, kind string) []Definition {
	r := &reader{texts: map[string]string{}, scopes: []string{string(model.Namespaced), string(model.Cluster)}}
	switch group, version, _ := strings.Cut(apiVersion, "/"); {
	case kind == xrdKind && group == "apiextensions.crossplane.io":
		return r.xrd(n, version)
	case kind != crdKind:
		return nil
	case apiVersion == "apiextensions.k8s.io/v1":
		return []Definition{r.definition(n, n.Get("spec", "names"), r.v1Version)}
	case apiVersion == "apiextensions.k8s.io/v1beta1":
		return []Definition{r.v1beta1(n)}
	case group == "" || strings.HasPrefix(group, "apiextensions") || version == "":
		r.fail(n, "invalid-crd", "a CRD's apiVersion cannot be %q; write apiextensions.k8s.io/v1", apiVersion)
		return []Definition{{Diagnostics: r.take()}}
	}
	return nil
}

// A nameForm is one of the server's rules for names, which also keep them safe as paths.
type nameForm struct {
	takes func(string) bool
	words string
}

var (
	groupForm = nameForm{formats.Subdomain.Takes, "a lower-case DNS name"}
	labelForm = nameForm{formats.Label1035.Takes, "a lower-case DNS label"}
	// ToLower would make a plain k of the Kelvin sign, and that changes the length.
	kindForm = nameForm{func(kind string) bool {
		lower := strings.ToLower(kind)
		return len(lower) == len(kind) && formats.Label1035.Takes(lower)
	}, "a letter followed by letters, digits and hyphens"}
)

// name reads a required name. field is how messages refer to it.
func (r *reader) name(n document.Node, field string, form nameForm) string {
	text, isText := n.Text()
	switch {
	case n.IsNull():
		r.fail(n, "invalid-crd", "this CRD has no %s; add it or, if this is a patch, give the rendered manifests", field)
	case !r.expect(isText, n, "a string"):
	case strings.Contains(text, "{{"):
		r.fail(n, "helm-template", "%s", document.TemplateRemedy)
	case !form.takes(text):
		r.fail(n, "invalid-crd", "%s cannot be %q; the API server takes only %s", field, text, form.words)
	}
	return text
}

// definition reads what all forms of a CRD have in common, and leaves the rest of each version to finish.
func (r *reader) definition(crd, names document.Node, finish func(k *model.Kind, spec, version document.Node)) Definition {
	spec := crd.Get("spec")
	base := r.kind(crd, names)
	entries := r.list(spec.Get("versions"))
	if len(entries) == 0 && spec.Get("version").Exists() {
		entries = []document.Node{spec}
	}
	if len(entries) == 0 {
		r.fail(spec.Get("versions"), "invalid-crd", "this CRD has no spec.versions; add them or, if this is a patch, give the rendered manifests")
	}
	definition := Definition{Diagnostics: r.take()}
	if len(definition.Diagnostics) > 0 {
		return definition
	}
	for _, entry := range entries {
		k := base
		r.version(&k, spec, entry)
		if slices.ContainsFunc(definition.Versions, func(v Version) bool { return v.Kind.Version == k.Version }) {
			r.fail(entry, "invalid-crd", "the version %s is listed twice; remove one", k.Version)
		}
		finish(&k, spec, entry)
		definition.Versions = append(definition.Versions, Version{&k, r.take()})
	}
	slices.SortStableFunc(definition.Versions, func(a, b Version) int { return strings.Compare(a.Kind.Version, b.Kind.Version) })
	return definition
}

// kind reads what the versions of a CRD share.
func (r *reader) kind(crd, names document.Node) model.Kind {
	spec := crd.Get("spec")
	k := model.Kind{
		DefinitionPos: crd.Pos(),
		Group:         r.name(spec.Get("group"), "spec.group", groupForm),
		Name:          r.name(names.Get("kind"), "spec.names.kind", kindForm),
		Plural:        r.name(names.Get("plural"), "spec.names.plural", labelForm),
		ShortNames:    r.strings(names.Get("shortNames")),
		Categories:    r.strings(names.Get("categories")),
		Scope:         model.Scope(cmp.Or(r.choice(spec.Get("scope"), r.scopes), string(model.Namespaced))),
		Labels:        stringMap(crd.Get("metadata", "labels")),
		Annotations:   stringMap(crd.Get("metadata", "annotations")),
	}
	k.ListName = k.Name + "List"
	if listKind := names.Get("listKind"); listKind.String() != "" {
		k.ListName = r.name(listKind, "spec.names.listKind", kindForm)
	}
	k.Singular = cmp.Or(r.text(names.Get("singular")), strings.ToLower(k.Name))
	if strategy := spec.Get("conversion", "strategy").String(); strategy != "" && strategy != "None" {
		k.Conversion, _ = spec.Get("conversion").Value().(map[string]any)
	}
	return k
}

func stringMap(n document.Node) map[string]string {
	var all map[string]string
	for key, value := range n.Entries() {
		if key == "kubectl.kubernetes.io/last-applied-configuration" {
			continue
		}
		if all == nil {
			all = map[string]string{}
		}
		all[key] = value.String()
	}
	return all
}
