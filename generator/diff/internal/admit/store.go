package admit

import (
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/model"
)

// Store gives a value as the server would keep it, pruned and with its defaults, and reports whether it held an
// unknown field, which strict validation refuses. The value is not changed.
func (c *Checker) Store(s *model.Schema, v any) (stored any, unknown bool) {
	if s.Dialect != model.Kubernetes {
		return v, false
	}
	p := pruner{Checker: c}
	return p.store(s, v, 0), p.unknown
}

type pruner struct {
	*Checker
	unknown bool
}

func (p *pruner) store(s *model.Schema, v any, depth int) any {
	if !p.spend(1) || depth > maxDepth {
		return v
	}
	if v == nil && s.DropsNull() && s.Default != nil {
		// The server prunes defaults when it takes the CRD, so a stray key in one is not the object's fault.
		return (&pruner{Checker: p.Checker}).store(s, s.Default, depth+1)
	}
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = p.store(shape.Item(s, i), item, depth+1)
		}
		return items
	case map[string]any:
		return p.object(s.Resolved(), v, depth+1)
	}
	return v
}

func (p *pruner) object(s *model.Schema, v map[string]any, depth int) map[string]any {
	object := make(map[string]any, len(v))
	for key, member := range v {
		switch schema := shape.Member(s, key); {
		case schema == nil && s.Closed:
			object[key] = member
		case schema == nil:
			p.unknown = true
		case member != nil || !schema.DropsNull() || schema.Default != nil:
			object[key] = p.store(schema, member, depth)
		}
	}
	if !p.spend(len(s.Properties) / 16) {
		return object
	}
	for _, property := range s.Properties {
		if property.Schema.Default == nil {
			continue
		}
		if _, present := object[property.Name]; !present {
			object[property.Name] = (&pruner{Checker: p.Checker}).store(shape.Member(s, property.Name), property.Schema.Default, depth)
		}
	}
	return object
}
