package golang

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crdbind/crdbind/generator/model"
)

// linesInPart is about the most that a file of a document's package should have.
const linesInPart = 3000

// A prefixGroup is the declarations whose names start alike.
type prefixGroup struct {
	declarations []*declaration
	lines        int
}

// split divides a large document's types by the start of their names, so that a new type moves few others.
// It gives each type that leaves the plain file the lower-case prefix of its part.
func (p *plan) split() map[*model.Type]string {
	parts := map[*model.Type]string{}
	if slices.ContainsFunc(p.pkg.Types, func(t *model.Type) bool { return t.SourceName != "" }) || p.pkg.Document != nil {
		splitByPrefix("", slices.DeleteFunc(slices.Clone(p.declarations), func(d *declaration) bool { return d.form == reusedForm }), parts)
	}
	return parts
}

// splitByPrefix moves the largest groups with a longer prefix into parts of their own, until the rest fits.
func splitByPrefix(prefix string, declarations []*declaration, parts map[*model.Type]string) {
	const longestPrefix = 60
	groups, total := map[string]prefixGroup{}, 0
	for _, d := range declarations {
		parts[d.Type] = prefix
		name := lowerAlphanumeric(d.Name)
		longer, lines := name[:min(len(name), len(prefix)+1, longestPrefix)], estimatedLines(d)
		groups[longer], total = prefixGroup{append(groups[longer].declarations, d), groups[longer].lines + lines}, total+lines
	}
	delete(groups, prefix)
	largestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(groups[b].lines, groups[a].lines), cmp.Compare(a, b)) }
	for _, longer := range slices.SortedFunc(maps.Keys(groups), largestFirst) {
		if total <= linesInPart || len(declarations) == 1 {
			return
		}
		splitByPrefix(longer, groups[longer].declarations, parts)
		total -= groups[longer].lines
	}
}

// estimatedLines guesses how long a type is, or its methods if they are longer.
func estimatedLines(d *declaration) int {
	const lineLength, linesOfMethods = 80, 16
	lines := 4 + len(d.Schema.Description)/lineLength + len(d.Schema.Enum)
	for _, f := range d.fields {
		if lines += 3; f.schema != nil {
			lines += len(f.schema.Description) / lineLength
		}
	}
	if d.fields != nil {
		return max(lines, linesOfMethods+len(d.fields))
	}
	return lines
}
