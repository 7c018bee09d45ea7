package jsonschema

import (
	"slices"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// addKindLimits adds what the API server asks of a whole object, beyond its schema.
func (c *converter) addKindLimits(root *node, k *model.Kind) {
	metadata := c.metadata(root, k.Schema.Resolved())
	// Each built-in kind has its own rule for names, which no document states.
	if !k.FromDocument && metadata != nil {
		requireName(metadata.child("properties", "name"), formats.Subdomain)
		requireName(metadata.child("properties", "generateName"), formats.GeneratedSubdomain)
		if k.Scope != model.Cluster {
			requireName(metadata.child("properties", "namespace"), formats.Label)
		}
		metadata.require(object("if", object("required", []string{"generateName"}), "else", object("properties", object("name", object("minLength", 1)))))
	}
	for _, field := range k.ScaleFields() {
		if field.OnCreate {
			c.addScaleLimit(root, k.Schema, field.Path, field.Type)
		}
	}
}

func (c *converter) addEmbeddedLimits(resource *node, s *model.Schema) {
	narrow(resource.child("properties", "apiVersion"), "minLength", 1, "pattern", `^[^/]*(/[^/]*)?$`)
	if kind := resource.child("properties", "kind"); kind != nil {
		outline := formats.Label1035.Outline()
		outline.Match = []string{"(?i)" + outline.Match[0]}
		requireOutline(kind, outline, "letters, digits and '-', starting with a letter and ending with a letter or digit")
	}
	fields := c.metadata(resource, s).child("properties")
	requireName(fields.child("name"), formats.PathSegment)
	requireName(fields.child("namespace"), formats.Label)
	narrow(fields.child("generateName"), "pattern", `^[^/%]*$`)
	narrow(fields.child("generation"), "exclusiveMinimum", -1)
}

// metadata writes a resource's metadata in place, with the rules that every object has. It gives nil if there is none.
func (c *converter) metadata(resource *node, s *model.Schema) *node {
	schema := s.Property("metadata")
	if schema == nil || s.Dialect != model.Kubernetes {
		return nil
	}
	n := c.annotations(schema)
	n.members = append(n.members, c.keywords(withoutServerDetail(schema.Resolved()), !s.Requires("metadata")).members...)
	resource.child("properties").set("metadata", n)

	fields := n.child("properties")
	for name, rule := range map[string]*formats.Name{"labels": formats.LabelKey, "annotations": formats.AnnotationKey} {
		narrow(fields.child(name), "propertyNames", requireKey(&node{}, rule))
	}
	requireName(fields.child("labels", "additionalProperties"), formats.LabelValue)
	if finalizer := fields.child("finalizers", "items"); finalizer != nil {
		requireKey(finalizer, formats.LabelKey)
	}
	narrow(fields.child("ownerReferences", "items"), "required", []string{"apiVersion", "kind", "name", "uid"})
	return n
}

// withoutServerDetail says less of the fields that only the server writes. Every file has metadata, and those fields
// would be a good part of the time that a small one takes to load.
func withoutServerDetail(metadata *model.Schema) *model.Schema {
	plain := *metadata
	plain.Properties = slices.Clone(metadata.Properties)
	for i, p := range plain.Properties {
		switch p.Name {
		case "managedFields":
			plain.Properties[i].Schema = &model.Schema{Type: model.Array, Description: p.Schema.Description}
		case "creationTimestamp", "deletionTimestamp":
			plain.Properties[i].Schema = &model.Schema{Type: model.String, Description: p.Schema.Description, Pattern: `^\d{4}-\d\d-\d\dT\d`}
		}
	}
	return &plain
}

// requireKey limits the length of a whole key and not of its prefix, whose pattern is slow to compile.
func requireKey(n *node, rule *formats.Name) *node {
	const longest = 253 + len("/") + 63
	requireOutline(n, formats.Outline{Match: rule.Patterns[:1], MaxLength: longest}, rule.Words)
	return n
}

// requireName applies a rule for names to a field that may be missing from the schema. The server takes "" for absent.
func requireName(n *node, rule *formats.Name) {
	if n == nil {
		return
	}
	outline := rule.Outline()
	if !rule.Takes("") {
		outline = outline.OrEmpty()
	}
	requireOutline(n, outline, rule.Words)
}

// narrow adds keywords to a field that may be missing from the schema.
func narrow(n *node, keywords ...any) {
	if n != nil {
		n.require(object(keywords...))
	}
}

// addScaleLimit puts the limit on the field itself where that is written in place, so that an error names the field.
func (c *converter) addScaleLimit(n *node, shape *model.Schema, path []string, t model.JSONType) {
	if field := n.child("properties", path[0]); field != nil && len(path) > 1 {
		c.addScaleLimit(field, shape.Property(path[0]), path[1:], t)
		return
	} else if s := shape.Property(path[0]); field != nil && s.Ref == nil && s.Type == t && !s.Nullable {
		if t == model.Integer {
			bounds := s.WholeBounds()
			if bounds.Low < 0 {
				field.set("minimum", 0)
			}
			if bounds.High > model.MaxReplicas {
				field.set("maximum", model.MaxReplicas)
			}
		}
		return
	}
	test := &model.Schema{Type: t}
	if t == model.Integer {
		test.Minimum, test.Maximum = new(0.0), new(float64(model.MaxReplicas))
	}
	for i := len(path) - 1; i >= 0; i-- {
		test = &model.Schema{Type: model.Object, Nullable: true, Properties: []model.Property{{Name: path[i], Schema: test}}}
	}
	n.require(unlessNull(c.test(test, shape)))
}
