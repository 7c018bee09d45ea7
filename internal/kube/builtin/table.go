package builtin

import (
	_ "embed"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// table has sections of rows, as its header explains. A section is read when an object first needs it.
//
//go:embed table.txt
var table string

// A span is a run of minor releases. A last of 0 leaves it open.
type span struct{ first, last int }

func (s span) has(minor int) bool { return s.first <= minor && (s.last == 0 || minor <= s.last) }

// rows yields the rows of a section, each with the releases in which it holds.
func rows(section string) iter.Seq2[span, []string] {
	return func(yield func(span, []string) bool) {
		_, text, _ := strings.Cut(table, "\n= "+section+"\n")
		for line := range strings.Lines(text) {
			words := strings.Fields(line)
			if len(words) == 0 {
				return
			}
			first, last, _ := strings.Cut(words[0], "-")
			var releases span
			releases.first, _ = strconv.Atoi(first) // an open end is empty, and gives 0
			releases.last, _ = strconv.Atoi(last)
			if !yield(releases, words[1:]) {
				return
			}
		}
	}
}

// A form is the JSON form of one of the server's Go types.
type form struct {
	// sort is one of the constants below, or the table's word for a leaf.
	sort string
	// pointer is set where the server tells an absent value from an empty one.
	pointer bool
	// element is the form of a list's items or a map's values.
	element *form
	members func() *members
	values  []string
}

const (
	listForm   = "[]"
	mapForm    = "{}"
	structForm = "struct"
	enumForm   = "enum"
)

// members are the fields of a struct, sorted by key.
type members struct {
	keys   []string
	fields []member
}

type member struct {
	*form
	required bool
	// enforcesInside is unset where the server decodes a value and looks no further, as in a status.
	enforcesInside bool
}

func (r *Release) parseForm(text string) *form {
	f := &form{}
	text, f.pointer = strings.CutPrefix(text, "*")
	switch {
	case strings.HasPrefix(text, listForm), strings.HasPrefix(text, mapForm):
		f.sort, f.element = text[:2], r.parseForm(text[2:])
	case strings.HasPrefix(text, enumForm+":"):
		f.sort = enumForm
		for releases, words := range rows(text) {
			if releases.has(r.minor) {
				f.values = append(f.values, words[0])
			}
		}
	case strings.Contains(text, "."):
		f.sort, f.members = structForm, sync.OnceValue(func() *members { return r.membersOf(text) })
	default:
		f.sort = text
	}
	return f
}

func (r *Release) membersOf(typeName string) *members {
	if known, ok := r.structs.Load(typeName); ok {
		return known.(*members)
	}
	m := &members{}
	for releases, words := range rows(typeName) {
		if releases.has(r.minor) {
			m.keys = append(m.keys, words[0])
			m.fields = append(m.fields, member{r.parseForm(words[1]), slices.Contains(words[2:], "required"), slices.Contains(words[2:], "inside")})
		}
	}
	r.structs.Store(typeName, m)
	return m
}
