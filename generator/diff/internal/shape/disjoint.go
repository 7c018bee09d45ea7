package shape

import (
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// Disjoint reports whether it is plain that no value, null aside, passes both of two branches.
func Disjoint(a, b *model.Schema) bool { return disjoint(a, b, 0) }

func disjoint(a, b *model.Schema, depth int) bool {
	const maxDepth = 2
	a, b = Flatten(a), Flatten(b)
	shared := slices.DeleteFunc(Types(a), func(t model.JSONType) bool { return !Takes(b, t) })
	switch {
	case len(shared) == 0:
		return true
	case len(a.Enum) > 0 && len(b.Enum) > 0:
		return len(value.Missing(a.Enum, b.Enum)) == len(a.Enum)
	case depth == maxDepth || len(shared) > 1 || shared[0] != model.Object:
		return false
	}
	excludes := func(s, other *model.Schema) bool {
		return slices.ContainsFunc(s.Required, func(key string) bool {
			ours, theirs := s.Property(key), other.Property(key)
			if theirs == nil {
				return other.Closed && len(other.PatternProperties) == 0
			}
			return ours != nil && (!ours.AcceptsNull() || !theirs.AcceptsNull()) && disjoint(ours, theirs, depth+1)
		})
	}
	return excludes(a, b) || excludes(b, a)
}
