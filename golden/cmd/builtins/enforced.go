package main

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
)

//go:embed enforced/*.txt
var enforcedFiles embed.FS

// facts holds what a server enforces. Each is a field or a kind's type, a space, and one of the words below.
type facts map[string]bool

const (
	// required says that the field must be there.
	required = "required"
	// enum says that the field takes only the constants of its type.
	enum = "enum"
	// inside says that the facts of the field's type hold here. They do not in a status, or behind a feature gate that is off.
	inside = "inside"
)

// nameRules lists the rules for names. Each takes all that the next one does, or is not enforced beside it.
var nameRules = []string{"segment", "subdomain", "subdomain52", "label", "label1035"}

func (f facts) has(subject, word string) bool { return f[subject+" "+word] }

func (f facts) String() string { return strings.Join(slices.Sorted(maps.Keys(f)), "\n") + "\n" }

func enforcedFile(minor int) string { return fmt.Sprintf("enforced/1.%d.txt", minor) }

// enforcedIn gives the facts that hold in both of the probed releases nearest to one, on either side of it.
func enforcedIn(minor int) facts {
	nearest := func(step int) facts {
		for probed := minor; oldest <= probed && probed <= newest; probed += step {
			if text, err := enforcedFiles.ReadFile(enforcedFile(probed)); err == nil {
				all := facts{}
				for line := range strings.Lines(string(text)) {
					all[strings.TrimSpace(line)] = true
				}
				return all
			}
		}
		return nil
	}
	all, later := nearest(-1), nearest(1)
	maps.DeleteFunc(all, func(fact string, _ bool) bool { return later != nil && !later[fact] })
	// From 1.36 the name of a service may start with a digit.
	if minor >= 36 {
		delete(all, "core/v1.Service label1035")
	}
	return all
}

// nameRule gives the strictest rule that is enforced for the names of a kind.
func (f facts) nameRule(k kind) string {
	for _, rule := range slices.Backward(nameRules) {
		if f.has(k.typeName, rule) {
			return rule
		}
	}
	return nameRules[0]
}
