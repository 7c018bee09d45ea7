package definition

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// foreignKeywords are those of JSON Schema that the server decodes only to refuse them.
var foreignKeywords = []string{"id", "$schema", "$ref", "additionalItems", "patternProperties", "definitions", "dependencies"}

func hasExtra(s *model.Schema, keyword string) bool {
	entries, isObject := s.Extra[keyword].(map[string]any)
	if keyword == "patternProperties" || keyword == "definitions" {
		return isObject && len(entries) > 0
	}
	return s.Extra[keyword] != nil && (s.Extra[keyword] != "" || keyword == "$ref")
}

// isForeign reports whether a schema has a keyword that stops the server from looking at its structure.
func isForeign(s *model.Schema) bool {
	return s.Extra != nil && (hasExtra(s, "items") || hasExtra(s, preserveKey) ||
		slices.ContainsFunc(foreignKeywords, func(keyword string) bool { return hasExtra(s, keyword) }))
}

// A keywordWalk checks the keywords of each schema, whatever the structure.
type keywordWalk struct {
	*checker
	root *model.Schema
	// sound holds the first rule of each schema that has no fault in or under it. Only those have their rules compiled.
	sound map[*model.Rule]bool
}

// A metadataContext says how a schema stands to the apiVersion, kind and metadata of a resource.
type metadataContext struct {
	inside bool
	// noDefault completes the sentence "a default cannot stand …", and is empty where one may.
	noDefault string
}

func (c *checker) keywords(root *model.Schema, at *field.Path) map[*model.Rule]bool {
	w := keywordWalk{c, root, map[*model.Rule]bool{}}
	w.walk(root, at, metadataContext{})
	return w.sound
}

func (w keywordWalk) walk(s *model.Schema, at *field.Path, context metadataContext) {
	before := len(w.Errors)
	w.ownKeywords(s, at)
	w.listKeywords(s, at)
	w.ruleEntries(s, at)
	if hasDefault(s) && context.noDefault != "" {
		w.Addf(at.Child("default"), field.Forbidden, "a default cannot stand %s", context.noDefault)
	}
	if s.EmbeddedResource && context.inside {
		w.Addf(at.Child(embeddedKey), field.Forbidden, "cannot be used in the apiVersion, kind or metadata of a resource")
	}
	if values := w.mapValues(s); values != nil {
		inner := context
		if inner.inside {
			inner.noDefault = "under additionalProperties in metadata"
		}
		w.walk(values, at.Child("additionalProperties"), inner)
	}
	for _, p := range s.Properties {
		inner := context
		if (s == w.root || s.EmbeddedResource) && slices.Contains(resourceFields, p.Name) {
			if inner.inside = true; s == w.root {
				inner.noDefault = "in the object's own " + p.Name
			}
		}
		w.walk(p.Schema, propertyPath(at, p.Name), inner)
	}
	if s.Items != nil {
		w.walk(s.Items, at.Child("items"), context)
	}
	for path, branch := range branches(s, at) {
		w.walk(branch, path, context)
	}
	if len(s.Rules) > 0 && len(w.Errors) == before {
		w.sound[&s.Rules[0]] = true
	}
}

var (
	jsonTypes = []string{"array", "boolean", "integer", "number", "object", "string"}
	mapTypes  = []string{"atomic", "granular"}
)

func (c *checker) ownKeywords(s *model.Schema, at *field.Path) {
	if s.Type != model.AnyType && !slices.Contains(jsonTypes, string(s.Type)) && c.refuses(unknownType) {
		c.choice(at.Child("type"), field.NotSupported, string(s.Type), jsonTypes...)
	}
	if s.Type == "null" {
		c.Addf(at.Child("type"), field.Forbidden, "for a value that may be null, write nullable: true")
	}
	if s.UniqueItems {
		c.Addf(at.Child("uniqueItems"), field.Forbidden, "cannot be true in a CRD; write %s: set", listTypeKey)
	}
	if len(s.Properties) > 0 && (s.Closed || c.mapValues(s) != nil) {
		c.Addf(at.Child("additionalProperties"), field.Forbidden, "cannot be used with properties; unknown fields are pruned without it")
	}
	if s.MapType != "" {
		c.needsType(s, at, model.Object, mapTypeKey)
		c.choice(at.Child(mapTypeKey), field.NotSupported, s.MapType, mapTypes...)
	}
	if s.Extra == nil {
		return
	}
	for _, keyword := range foreignKeywords {
		if hasExtra(s, keyword) && keyword != "$schema" {
			c.Addf(at.Child(keyword), field.Forbidden, "cannot be used in a CRD")
		}
	}
	if hasExtra(s, "items") {
		c.Addf(at.Child("items"), field.Forbidden, "must be one schema, not a list of them")
	}
	if hasExtra(s, preserveKey) {
		c.Addf(at.Child(preserveKey), field.Invalid, "cannot be false; leave it out")
	}
}

func (c *checker) listKeywords(s *model.Schema, at *field.Path) {
	if len(s.ListMapKeys) > 0 && s.ListType != model.MapList {
		c.Addf(at.Child(listTypeKey), missingOrInvalid(string(s.ListType)), "must be map, because of %s", listKeysKey)
	}
	if s.ListType == "" {
		return
	}
	c.choice(at.Child(listTypeKey), field.NotSupported, string(s.ListType), "atomic", "map", "set")
	if c.needsType(s, at, model.Array, listTypeKey) && s.ListType == model.SetList && s.Items != nil {
		c.setItems(s.Items, at.Child("items"))
	}
	if s.ListType == model.MapList {
		c.listKeys(s, at)
	}
	if (s.ListType == model.SetList || s.ListType == model.MapList) && s.Items != nil && s.Items.Nullable && c.refuses(looseListKey) {
		c.Addf(at.Child("items", "nullable"), field.Forbidden, "the items of a %s list cannot be nullable", s.ListType)
	}
}

func (c *checker) setItems(items *model.Schema, at *field.Path) {
	keyword := mapTypeKey
	if items.Type == model.Array {
		keyword = listTypeKey
	}
	granular := items.Type == model.Object && items.MapType != "atomic" || items.Type == model.Array && items.ListType != "" && items.ListType != model.AtomicList
	if granular && c.refuses(granularSetItem) {
		c.Addf(at.Child(keyword), field.Invalid, "must be atomic in the items of a set")
	}
}

func (c *checker) listKeys(s *model.Schema, at *field.Path) {
	keys, items := at.Child(listKeysKey), at.Child("items")
	if len(s.ListMapKeys) == 0 {
		c.Addf(keys, field.Required, "is required in a map list")
	}
	if s.Items == nil {
		if hasExtra(s, "items") {
			c.Addf(items, field.Invalid, "must be one schema in a map list")
		} else {
			c.Addf(items, field.Required, "is required in a map list")
		}
		return
	}
	holdsObjects := s.Items.Type == model.Object
	if !holdsObjects {
		c.Addf(items.Child("type"), field.Invalid, "must be object in a map list")
	}
	for i, name := range s.ListMapKeys {
		key, path := s.Items.Property(name), propertyPath(items, name)
		if holdsObjects && slices.Contains(s.ListMapKeys[:i], name) {
			c.Addf(keys, field.Invalid, "has %q twice", name)
		}
		if key == nil {
			if holdsObjects {
				c.Addf(keys, field.Invalid, "the items have no property %q", name)
			}
			continue
		}
		if holdsObjects && (key.Type == model.Array || key.Type == model.Object) {
			c.Addf(path.Child("type"), field.Invalid, "a key of a map list cannot be an %s", key.Type)
		}
		if !hasDefault(key) && !slices.Contains(s.Items.Required, name) && c.refuses(looseListKey) {
			c.Addf(path.Child("default"), field.Required, "a key of a map list must be required, or have a default")
		}
		if key.Nullable && c.refuses(looseListKey) {
			c.Addf(path.Child("nullable"), field.Forbidden, "a key of a map list cannot be nullable")
		}
	}
}
