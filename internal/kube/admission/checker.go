package admission

import (
	"sync"
	"sync/atomic"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A Checker admits single values against schemas of the Kubernetes dialect. The zero value is ready, and safe for
// concurrent use. It keeps what it has compiled for each schema that it met, so it should live no longer than they do.
type Checker struct {
	// RuleCost adds up what the rules have cost so far, for a caller that limits its own work.
	RuleCost atomic.Uint64

	features, ruleTrees, programs sync.Map
}

// Store gives a copy of a value, pruned and with its defaults. The errors are its unknown fields, and what keeps the
// metadata of an embedded resource from being decoded.
func (c *Checker) Store(s *model.Schema, value any) (any, field.Errors) {
	var errs field.Errors
	pruned := s.Prune(value, func(steps []any) { errs = append(errs, unknownField(s, value, steps)) })
	if c.featuresOf(s).embedded || s.Resolved().EmbeddedResource {
		walk(s, pruned, nil, func(s *model.Schema, value any, at *field.Path) { decodeResource(s, value, at, &errs) })
	}
	return s.FillDefaults(pruned), errs
}

// unknownField suggests a name from among the fields that the object lacks.
func unknownField(root *model.Schema, value any, steps []any) field.Error {
	s, parent := root, steps[:len(steps)-1]
	for _, step := range parent {
		if key, isKey := step.(string); isKey {
			if value = value.(map[string]any)[key]; s != nil {
				s = s.Member(key)
			}
		} else if value = value.([]any)[step.(int)]; s != nil {
			s = s.Resolved().Items
		}
	}
	var unused []string
	if s != nil {
		s = s.Resolved()
		for _, p := range s.Properties {
			if _, present := value.(map[string]any)[p.Name]; !present {
				unused = append(unused, p.Name)
			}
		}
	}
	e := field.UnknownField(field.NewPath().Follow(parent), steps[len(parent)].(string), unused)
	e.Schema = s
	return e
}

// Check validates a stored value as on a create.
func (c *Checker) Check(s *model.Schema, stored any) field.Errors {
	errs, _ := c.validate(s, stored, nil, nil, false)
	return errs
}

// CheckUpdate validates a stored value that replaces another, with ratcheting.
func (c *Checker) CheckUpdate(s *model.Schema, old, stored any) field.Errors {
	errs, _ := c.validate(s, stored, &correlation{schema: s, old: old, value: stored}, nil, false)
	return errs
}

// Keywords checks a stored value against the keywords of OpenAPI alone: no list types, resources or rules.
func Keywords(s *model.Schema, stored any) field.Errors {
	var v keywordCheck
	v.value(s, stored, nil, nil)
	return v.errs.Sorted()
}

// Rules runs the rules on and inside a stored value, with no ratcheting. On a create, old is nil.
func (c *Checker) Rules(s *model.Schema, old, stored any) field.Errors {
	return c.runRules(s, old, stored, nil).Sorted()
}

// validate adds to the errors that were found so far, which may keep the rules from running.
func (c *Checker) validate(s *model.Schema, stored any, changes *correlation, errs field.Errors, isRoot bool) (_ field.Errors, rulesSkipped bool) {
	v := keywordCheck{errs: errs}
	v.value(s, stored, nil, changes)
	errs = v.errs

	var old any
	if changes != nil {
		old = changes.old
	}
	has := c.featuresOf(s)
	if has.embedded || s.Resolved().EmbeddedResource && !isRoot {
		walk(s, stored, nil, func(s *model.Schema, value any, at *field.Path) {
			if at != nil || !isRoot {
				checkResource(s, value, at, &errs)
			}
		})
	}
	// One repeated item anywhere in the stored object excuses all those in the new one.
	if has.keyedLists && repeatedItems(s, old) == nil {
		errs = append(errs, repeatedItems(s, stored)...)
	}
	rulesSkipped = has.rules && StopsRules(errs)
	if has.rules && !rulesSkipped {
		errs = append(errs, c.runRules(s, old, stored, changes)...)
	}
	return errs.Sorted(), rulesSkipped
}

// StopsRules reports whether the server runs no rule after these errors, as one might fail or cost too much.
func StopsRules(errs field.Errors) bool {
	return errs.Has(field.NotSupported, field.Required, field.TooLong, field.TooMany, field.TypeInvalid)
}

// features says which steps a schema needs. Most need few, and each is a walk over the whole value.
type features struct{ rules, keyedLists, embedded bool }

func (c *Checker) featuresOf(root *model.Schema) features {
	if known, ok := c.features.Load(root); ok {
		return known.(features)
	}
	var has features
	seen := map[*model.Type]bool{}
	var visit func(s *model.Schema)
	visit = func(s *model.Schema) {
		if s.Ref != nil && !seen[s.Ref] {
			seen[s.Ref] = true
			visit(s.Ref.Schema)
		}
		has.rules = has.rules || len(s.Rules) > 0
		has.keyedLists = has.keyedLists || s.ListType == model.SetList || s.ListType == model.MapList
		for _, child := range s.Children() {
			has.embedded = has.embedded || child.Resolved().EmbeddedResource
			visit(child)
		}
	}
	visit(root)
	c.features.Store(root, has)
	return has
}

// walk visits each list and object of a value that a schema describes, outer ones first.
func walk(s *model.Schema, value any, at *field.Path, visit func(s *model.Schema, value any, at *field.Path)) {
	s = s.Resolved()
	switch typed := value.(type) {
	case []any:
		visit(s, value, at)
		for i, item := range typed {
			if s.Items != nil && jsonvalue.IsComposite(item) {
				walk(s.Items, item, at.Index(i), visit)
			}
		}
	case map[string]any:
		visit(s, value, at)
		for key, member := range typed {
			if !jsonvalue.IsComposite(member) {
				continue
			}
			if declared := s.Property(key); declared != nil {
				walk(declared, member, at.Child(key), visit)
			} else if s.AdditionalProperties != nil {
				walk(s.AdditionalProperties, member, at.Key(key), visit)
			}
		}
	}
}
