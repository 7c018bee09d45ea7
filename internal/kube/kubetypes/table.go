// Package kubetypes knows Kubernetes' own API types, release by release. It recognises the schemas that were made
// from them, and says whether a release's Go type can hold such a schema's values.
//
// It reads schemas in the terms of generator/model, which is the vocabulary of all crdbind and depends on no reader,
// pass or emitter. Types go by their OpenAPI names, such as "io.k8s.api.core.v1.Container".
package kubetypes

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The types that have a JSON form of their own.
const (
	Quantity     = "io.k8s.apimachinery.pkg.api.resource.Quantity"
	IntOrString  = "io.k8s.apimachinery.pkg.util.intstr.IntOrString"
	Time         = "io.k8s.apimachinery.pkg.apis.meta.v1.Time"
	MicroTime    = "io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime"
	RawExtension = "io.k8s.apimachinery.pkg.runtime.RawExtension"
)

// A Release is the minor version of a Kubernetes release: 34 is 1.34, and v0.34 of its Go modules.
type Release int

// The releases that the table covers.
const (
	Oldest Release = 17
	Newest Release = 38
)

// String gives "1.34".
func (r Release) String() string { return "1." + strconv.Itoa(int(r)) }

//go:embed table.txt
var tableText string

// An entry is what types and fields have in common.
type entry struct {
	name        string
	first, last Release
	// fingerprints lists those of every description that the entry has had.
	fingerprints string
}

func (e *entry) in(r Release) bool { return e.first <= r && r <= e.last }

func (e *entry) describedAs(description string) bool {
	mark := fingerprint(description)
	return mark != "" && strings.Contains(e.fingerprints, mark)
}

type structType struct {
	entry
	// fields is sorted by name. A field whose type changed has an entry for each, oldest first.
	fields []field
	// usedAs lists the names of the fields that have this type.
	usedAs []string
}

type field struct {
	entry
	// typ is a struct's name or a word such as "int32", after a "[]" for each list and a "{}" for each map around it.
	typ      string
	required bool
	goName   string
}

// named gives the entries for a field.
func (t *structType) named(name string) []field {
	// Names mostly differ in length, so a scan beats a binary search.
	start := 0
	for start < len(t.fields) && t.fields[start].name != name {
		start++
	}
	end := start
	for end < len(t.fields) && t.fields[end].name == name {
		end++
	}
	return t.fields[start:end]
}

type index struct {
	byName map[string]*structType
	// byField lists the types that have a field, in order of name.
	byField map[string][]*structType
}

var table = sync.OnceValue(func() index {
	types := parseTable(tableText)
	all := index{make(map[string]*structType, len(types)), make(map[string][]*structType, len(types))}
	for _, t := range types {
		all.byName[t.name] = t
	}
	for _, t := range types {
		for i, f := range t.fields {
			if i == 0 || t.fields[i-1].name != f.name {
				all.byField[f.name] = append(all.byField[f.name], t)
			}
			if used := all.byName[innermost(f.typ)]; used != nil {
				used.usedAs = append(used.usedAs, f.name)
			}
		}
	}
	return all
})

func parseTable(text string) []*structType {
	var types []*structType
	// Every run reads the table, so all types cut their fields from one array.
	free := make([]field, strings.Count(text, "\n\t"))
	var columns []string
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			continue
		}
		columns = slices.AppendSeq(columns[:0], strings.SplitSeq(strings.TrimSpace(line), " "))
		first, _ := strconv.Atoi(columns[1])
		last, _ := strconv.Atoi(columns[2])
		e := entry{columns[0], Release(first), Release(last), columns[3]}
		if line[0] != '\t' {
			types = append(types, &structType{entry: e, fields: free[:0]})
			continue
		}
		owner := types[len(types)-1]
		owner.fields = append(owner.fields, field{e, columns[4], columns[5] == "required", columns[6]})
		free = free[1:]
	}
	return types
}

func innermost(typ string) string { return strings.TrimLeft(typ, "[]{}") }

// fingerprint hashes the letters that open a description, up to its first full stop, as tools cut and rewrap the rest.
func fingerprint(description string) string {
	const enough = 48
	hash, count := uint32(2166136261), 0
	for i := 0; i < len(description) && count < enough; i++ {
		c := description[i] | 0x20
		if description[i] == '.' && count > 0 {
			break
		}
		if 'a' <= c && c <= 'z' {
			hash, count = (hash^uint32(c))*16777619, count+1
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%05x", hash>>12)
}

// FieldName gives the Go name of a type's field, such as "CephFS" for a Volume's "cephfs", or "".
func FieldName(name, key string) string {
	if t := table().byName[name]; t != nil {
		if entries := t.named(key); len(entries) > 0 {
			return entries[len(entries)-1].goName
		}
	}
	return ""
}

// ShortName gives a type's name without its package.
func ShortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// ImportPath gives the Go package of a type.
func ImportPath(name string) string {
	pkg := strings.TrimPrefix(strings.TrimSuffix(name, "."+ShortName(name)), "io.k8s.")
	return "k8s.io/" + strings.ReplaceAll(pkg, ".", "/")
}
