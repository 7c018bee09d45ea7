package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/sample"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// An upstreamMove is one of Kubernetes' own types inside a CRD, taken from one release and then from another.
type upstreamMove struct {
	name, path string
	from, to   kubetypes.Release
}

// An upstreamType is what is known of the Kubernetes type that a pair of schemas was made from.
type upstreamType struct {
	names pair[string]
	// move is nil unless both sides are recognised, and come from different releases.
	move *upstreamMove
}

// A pod template is the type that people know, so it is named even inside another.
const podSpec = "io.k8s.api.core.v1.PodSpec"

// nearestField gives the pair itself if it is a field, or else the field whose list or map holds it. It may be nil.
func (at *schemaPair) nearestField() *schemaPair {
	for at.parent != nil && at.move != sample.ToField {
		at = at.parent
	}
	if at.parent == nil {
		return nil
	}
	return at
}

func (at *schemaPair) upstream() upstreamType {
	if at.recognised == nil {
		at.recognised = new(at.recognise())
	}
	return *at.recognised
}

func (at *schemaPair) recognise() upstreamType {
	field := at.nearestField()
	if field == nil {
		return upstreamType{}
	}
	outer := field.parent.upstream()
	t := upstreamType{names: pair[string]{kubetypes.Recognize(at.old, outer.names.old, field.key), kubetypes.Recognize(at.new, outer.names.new, field.key)}}
	switch {
	case t.names.old == "" || t.names.new == "":
	case outer.move != nil && t.names.new == podSpec:
		t.move = &upstreamMove{kubetypes.ShortName(podSpec), at.path(), outer.move.from, outer.move.to}
	case outer.move != nil:
		t.move = outer.move
	case outer.names.old == "" || outer.names.new == "":
		if from, to := releaseOf(at.old, t.names.old), releaseOf(at.new, t.names.new); from != to {
			t.move = &upstreamMove{kubetypes.ShortName(t.names.new), at.path(), from, to}
		}
	}
	return t
}

// statesOf lists the states that a type's field has had, oldest first.
func statesOf(typeName, key string) []kubetypes.FieldState {
	var states []kubetypes.FieldState
	for _, state := range kubetypes.History(typeName) {
		if state.Key == key {
			states = append(states, state)
		}
	}
	return states
}

// releaseOf gives the first release in which a type had all the fields, defaults and list types of a schema.
func releaseOf(s *model.Schema, typeName string) kubetypes.Release {
	release := kubetypes.Oldest
	for _, p := range s.Properties {
		states := statesOf(typeName, p.Name)
		if len(states) == 0 {
			continue
		}
		first := slices.IndexFunc(states, func(state kubetypes.FieldState) bool {
			return (p.Schema.Default == nil || hasDefault(state, p.Schema)) && (listType(p.Schema) == atomic || hasListType(state, p.Schema))
		})
		state, inner := states[max(first, 0)], p.Schema
		for inner.Items != nil || inner.AdditionalProperties != nil {
			inner = cmp.Or(inner.Items, inner.AdditionalProperties)
		}
		release = max(release, state.First, releaseOf(inner, kubetypes.TypeName(state.GoType[strings.LastIndexAny(state.GoType, "*]")+1:])))
	}
	return release
}

func hasDefault(state kubetypes.FieldState, s *model.Schema) bool {
	return s.Default == nil && state.Default == "" || jsonvalue.Text(s.Default) == state.Default
}

func hasListType(state kubetypes.FieldState, s *model.Schema) bool {
	return listType(s) == listType(&model.Schema{ListType: model.ListType(state.ListType), ListMapKeys: state.ListMapKeys})
}

// followedMove gives the move that explains a change, or nil if the CRD's authors may have made it themselves.
func (at *schemaPair) followedMove(rule Rule) *upstreamMove {
	field := at.nearestField()
	if field == nil || at.branch != nil {
		return nil
	}
	// agrees tells whether a state says of the field what the new schema does. It is nil where the field came or went.
	var agrees func(kubetypes.FieldState) bool
	switch rule {
	case fieldAdded, fieldRemoved:
	case requiredAdded, requiredRemoved:
		agrees = func(state kubetypes.FieldState) bool { return state.Required == (rule == requiredAdded) }
	case defaultAdded, defaultChanged, defaultRemoved:
		agrees = func(state kubetypes.FieldState) bool { return hasDefault(state, at.new) }
	case listTypeChanged:
		agrees = func(state kubetypes.FieldState) bool { return hasListType(state, at.new) }
	case mapTypeChanged:
		agrees = func(state kubetypes.FieldState) bool { return mapType(state.MapType) == mapType(at.new.MapType) }
	default:
		return nil
	}
	holder := field.parent.upstream()
	move := holder.move
	if move == nil {
		return nil
	}
	in := func(typeName string, r kubetypes.Release) bool {
		return slices.ContainsFunc(statesOf(typeName, field.key), func(state kubetypes.FieldState) bool { return state.In(r) })
	}
	var follows bool
	switch rule {
	case fieldAdded:
		follows = in(holder.names.new, move.to) && !in(holder.names.old, move.from)
	case fieldRemoved:
		follows = in(holder.names.old, move.from) && !in(holder.names.new, move.to)
	default: // the schema may come from a later release than its fields show
		follows = slices.ContainsFunc(statesOf(holder.names.new, field.key), func(state kubetypes.FieldState) bool { return state.Last >= move.to && agrees(state) })
	}
	if !follows {
		return nil
	}
	return move
}
