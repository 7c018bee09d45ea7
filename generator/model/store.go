package model

// AppliedDefault gives the value that is stored when this place is left out: the default, pruned, with the defaults
// inside it filled in. It is nil when nothing is stored.
func (s *Schema) AppliedDefault() any {
	if s.Default == nil || s.Dialect != Kubernetes {
		return nil
	}
	return s.FillDefaults(s.Prune(s.Default, nil))
}

// Member gives the schema of an object's key, declared or not. It is nil for a key that the schema does not describe.
// PatternProperties are not consulted.
func (s *Schema) Member(key string) *Schema {
	if declared := s.Property(key); declared != nil {
		return declared
	}
	return s.Resolved().AdditionalProperties
}

// Prune gives a deep copy of a value without what the API server drops: unknown fields, and the nulls that count as
// absent. Unless unknown is nil, it is told the keys and indexes that lead to each unknown field, and must not keep them.
func (s *Schema) Prune(value any, unknown func(steps []any)) any {
	p := pruner{unknown: unknown}
	return p.copy(s, value, s.Dialect != Kubernetes)
}

type pruner struct {
	unknown func(steps []any)
	steps   []step
}

// A step is a key or, if index is not negative, an index.
type step struct {
	key   string
	index int
}

// undescribed stands for a missing schema: it has no keys, and lets a null stay.
var undescribed = &Schema{Nullable: true}

// copy keeps every key at every depth if keepAll is set.
func (p *pruner) copy(s *Schema, value any, keepAll bool) any {
	if s == nil {
		s = undescribed
	}
	switch value := value.(type) {
	case []any:
		s = s.Resolved()
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = p.child(step{index: i}, s.Items, item, keepAll || s.Items == nil && s.UnknownFields() == Keep)
		}
		return items
	case map[string]any:
		return p.object(s.Resolved(), value, keepAll)
	}
	return value
}

func (p *pruner) child(to step, s *Schema, value any, keepAll bool) any {
	p.steps = append(p.steps, to)
	value = p.copy(s, value, keepAll)
	p.steps = p.steps[:len(p.steps)-1]
	return value
}

func (p *pruner) object(s *Schema, value map[string]any, keepAll bool) map[string]any {
	object := make(map[string]any, len(value))
	for key, member := range value {
		schema := s.Member(key)
		// The fields of a resource are the server's own business, whatever the schema says of them.
		keep := keepAll || s.EmbeddedResource && (key == "apiVersion" || key == "kind" || key == "metadata")
		switch {
		case schema != nil && member == nil && schema.DropsNull() && schema.Default == nil:
		case schema != nil || keep || s.UnknownFields() != Prune:
			object[key] = p.child(step{key, -1}, schema, member, keep || schema == nil && s.UnknownFields() == Keep)
		case p.unknown != nil:
			p.report(key)
		}
	}
	return object
}

func (p *pruner) report(key string) {
	steps := make([]any, 0, len(p.steps)+1)
	for _, s := range p.steps {
		if s.index >= 0 {
			steps = append(steps, s.index)
		} else {
			steps = append(steps, s.key)
		}
	}
	p.unknown(append(steps, key))
}

// FillDefaults fills in the defaults of a pruned value, in place, and returns it.
func (s *Schema) FillDefaults(value any) any {
	if s == nil || s.Dialect != Kubernetes {
		return value
	}
	switch value := value.(type) {
	case nil:
		if s.DropsNull() {
			return s.AppliedDefault()
		}
	case []any:
		for i, item := range value {
			value[i] = s.Resolved().Items.FillDefaults(item)
		}
	case map[string]any:
		for key, member := range value {
			switch member.(type) {
			case nil:
				value[key] = s.Member(key).FillDefaults(nil)
			case []any, map[string]any:
				s.Member(key).FillDefaults(member)
			}
		}
		for _, p := range s.Resolved().Properties {
			if p.Schema.Default == nil {
				continue
			}
			if _, present := value[p.Name]; !present {
				value[p.Name] = p.Schema.AppliedDefault()
			}
		}
	}
	return value
}
