package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/crdbind/crdbind/generator/model"
)

// groupVersionKind is the extension that marks a kind's schema, and the operations on it.
const groupVersionKind = "x-kubernetes-group-version-kind"

// A documentKind is a kind, and the schema that a document gives it.
type documentKind struct {
	*model.Kind
	source *definition
}

var (
	groupForm = regexp.MustCompile(`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$`)
	labelForm = regexp.MustCompile(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)
)

// findKinds lists the schemas that have one group, version and kind, and an object's metadata.
func (r *reader) findKinds(paths *openapi3.Paths) []documentKind {
	var kinds []documentKind
	byID := map[string]*model.Kind{}
	for _, d := range r.definitions {
		k := kindOf(d)
		if k == nil || d.Schema.Ref != nil || !isObjectMeta(d.Schema.Property("metadata")) {
			continue
		}
		if !groupForm.MatchString(k.Group) || !labelForm.MatchString(k.Version) || !identifierForm.MatchString(k.Name) {
			r.warnf(d.fileNode.node.Get(groupVersionKind).Pos(), "invalid-keyword", d.Path, "%s is not a valid group, version and kind, so the schema is not taken for a kind; correct it", k.ID())
			continue
		}
		k.ListName, k.Singular, k.Plural, k.Served = k.Name+"List", strings.ToLower(k.Name), guessPlural(k.Name), true
		k.Pos, k.DefinitionPos, k.FromDocument = d.Schema.Pos, d.Schema.Pos, true
		kinds, byID[k.ID()] = append(kinds, documentKind{k, d}), cmp.Or(byID[k.ID()], k)
	}
	describeResources(byID, paths)
	return kinds
}

// kindOf gives the kind that a schema is marked with, if it has exactly one.
func kindOf(d *definition) *model.Kind {
	marks := oneOrMany(d.fileNode.node.Get(groupVersionKind))
	if len(marks) != 1 || !marks[0].IsObject() {
		return nil
	}
	return markedKind(marks[0].Value().(object))
}

func markedKind(mark object) *model.Kind {
	text := func(key string) string {
		value, _ := mark[key].(string)
		return value
	}
	return &model.Kind{Group: text("group"), Version: text("version"), Name: text("kind")}
}

func isObjectMeta(s *model.Schema) bool {
	return s != nil && s.Ref != nil && strings.Contains(s.Ref.Path, "ObjectMeta")
}

// guessPlural follows Kubernetes' own guess, for a kind whose document lists no paths.
func guessPlural(kind string) string {
	switch singular := strings.ToLower(kind); {
	case strings.HasSuffix(singular, "endpoints"):
		return singular
	case strings.HasSuffix(singular, "s"):
		return singular + "es"
	case strings.HasSuffix(singular, "y"):
		return strings.TrimSuffix(singular, "y") + "ies"
	default:
		return singular + "s"
	}
}

// resourcePath matches the path of a resource, and gives its namespace part, plural and subresource.
var resourcePath = regexp.MustCompile(`^/(?:api|apis/[^/]+)/[^/]+(/namespaces/\{namespace\})?/([a-z0-9-]+)(?:/\{name\}(?:/([a-z]+))?)?/?$`)

// describeResources fills in what only the paths of a kind's operations show.
func describeResources(kinds map[string]*model.Kind, paths *openapi3.Paths) {
	if len(kinds) == 0 {
		return
	}
	for _, path := range paths.Keys() {
		match := resourcePath.FindStringSubmatch(path)
		if match == nil {
			continue
		}
		namespaced, plural, subresource := match[1] != "", match[2], match[3]
		for _, operation := range paths.Value(path).Operations() {
			mark, _ := operation.Extensions[groupVersionKind].(object)
			k := kinds[markedKind(mark).ID()]
			if k == nil {
				continue
			}
			// A namespaced kind is also listed across all namespaces.
			if k.Scope = cmp.Or(k.Scope, model.Cluster); namespaced {
				k.Scope = model.Namespaced
			}
			if subresource == "" {
				k.Plural = plural
			}
			k.StatusSubresource = k.StatusSubresource || subresource == "status"
		}
	}
}

// isCustomResource reports whether the schema is a CRD's, as an API server publishes it. The others were made from
// Go types.
func (k documentKind) isCustomResource() bool {
	parts := strings.Split(k.Group, ".")
	slices.Reverse(parts)
	return k.source.claim.source == strings.Join(append(parts, k.Version, k.Name), ".")
}
