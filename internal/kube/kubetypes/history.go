package kubetypes

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed history.txt
var historyText string

// A FieldState is a field of one of Kubernetes' types over a run of releases in which it stayed the same.
type FieldState struct {
	First, Last Release
	// Key is empty for an embedded struct, whose fields are listed too.
	Key string
	// GoType has the import path before each name, as in "[]k8s.io/api/core/v1.Container".
	GoName, GoType string
	Required       bool
	// Default is JSON, or empty.
	Default string
	// ListType is empty for an atomic list. ListMapKeys is sorted.
	ListType    string
	ListMapKeys []string
	// MapType is that of the field or of the objects in it, or empty.
	MapType string
}

// In reports whether the field was like this in a release.
func (f FieldState) In(r Release) bool { return f.First <= r && r <= f.Last }

// History lists every state of every field of a type, oldest first. Callers must not change it.
func History(name string) []FieldState { return histories()[name] }

// TypeName gives the name of a Go type such as "k8s.io/api/core/v1.Container", or "" if it is none of Kubernetes'.
func TypeName(goType string) string {
	rest, inKubernetes := strings.CutPrefix(goType, "k8s.io/")
	if name := "io.k8s." + strings.ReplaceAll(rest, "/", "."); inKubernetes && History(name) != nil {
		return name
	}
	return ""
}

// Only diff and update ask for histories, so they are apart from the table that every run reads.
var histories = sync.OnceValue(func() map[string][]FieldState {
	all := map[string][]FieldState{}
	var name, ownPackage string
	for line := range strings.Lines(historyText) {
		switch line = strings.TrimRight(line, "\r\n"); line[0] {
		case '#':
		case '\t':
			all[name] = append(all[name], parseState(strings.Split(line[1:], "\t"), ownPackage))
		default:
			name, ownPackage = line, ImportPath(line)+"."
		}
	}
	return all
})

func parseState(columns []string, ownPackage string) FieldState {
	first, _ := strconv.Atoi(columns[0])
	last, _ := strconv.Atoi(columns[1])
	f := FieldState{First: Release(first), Last: Release(last), Key: columns[2], GoName: columns[3], GoType: strings.ReplaceAll(columns[4], "~", ownPackage)}
	f.Required = slices.Contains(columns[5:], "required")
	for _, marker := range columns[5:] {
		switch name, value, _ := strings.Cut(marker, "="); name {
		case "default":
			f.Default = value
		case "list":
			f.ListType = value
		case "keys":
			f.ListMapKeys = strings.Split(value, ",")
		case "map":
			f.MapType = value
		}
	}
	return f
}
