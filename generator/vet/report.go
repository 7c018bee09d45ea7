package vet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/validate"
	"github.com/crdbind/crdbind/internal/words"
)

// A Report is all that a run found.
type Report struct {
	// Results has one for each object, in the order of the input.
	Results []Result `json:"results"`
	// Diagnostics has an error for each document that does not parse, and the warnings.
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
	// PassedOver counts the files that hold no Kubernetes object.
	PassedOver int `json:"passedOver"`
}

// A Result is the verdict on one object.
type Result struct {
	APIVersion string           `json:"apiVersion"`
	Kind       string           `json:"kind"`
	Namespace  string           `json:"namespace"`
	Name       string           `json:"name"`
	Verdict    validate.Verdict `json:"verdict"`
	// Update is set when the object was judged as an update of a stored one.
	Update   bool          `json:"update,omitempty"`
	Position diag.Position `json:"position"`
	// Errors is in the order of the file.
	Errors []Error `json:"errors"`

	unjudged     reason
	rulesSkipped bool
	// template names the file of a chart that an invalid object was rendered from.
	template string
	warnings []diag.Diagnostic
}

// A reason says why an object was not put to a schema.
type reason string

const (
	noSchema    reason = "with no schema"
	filteredOut reason = "by the filters"
	local       reason = "not meant for a cluster"
)

// An Error is one cause of a refusal, with its place.
type Error struct {
	validate.Error
	Position diag.Position `json:"position"`

	excerpt excerpt
}

// The types of error that are not the server's own.
const (
	// DuplicateKey is a key that one mapping has twice.
	DuplicateKey = "DuplicateKey"
	// MissingSchema is a kind that is neither built in nor defined by any CRD at hand.
	MissingSchema = "MissingSchema"
)

// Count gives the number of objects with a verdict.
func (r *Report) Count(verdict validate.Verdict) int {
	return r.count(func(result *Result) bool { return result.Verdict == verdict })
}

func (r *Report) count(test func(*Result) bool) int {
	n := 0
	for i := range r.Results {
		if test(&r.Results[i]) {
			n++
		}
	}
	return n
}

// Summary says in one line what was checked, and what was not.
func (r *Report) Summary() string {
	valid, invalid := r.Count(validate.Valid), r.Count(validate.Invalid)
	clauses := []string{"checked nothing"}
	if valid+invalid > 0 {
		updates := ""
		if n := r.count(func(result *Result) bool { return result.Update }); n == 1 {
			updates = " (1 as an update)"
		} else if n > 1 {
			updates = fmt.Sprintf(" (%d as updates)", n)
		}
		clauses[0] = fmt.Sprintf("checked %s%s: %d valid, %d invalid", words.Count(valid+invalid, "object"), updates, valid, invalid)
	}
	for _, why := range []reason{noSchema, filteredOut, local} {
		kinds := map[string]bool{}
		if n := r.count(func(result *Result) bool {
			skipped := result.Verdict == validate.Skipped && result.unjudged == why
			if skipped {
				kinds[result.Kind] = true
			}
			return skipped
		}); n > 0 {
			clauses = append(clauses, fmt.Sprintf("skipped %d %s (%s)", n, why, firstFew(slices.Sorted(maps.Keys(kinds)))))
		}
	}
	if unread := len(slices.DeleteFunc(slices.Clone(r.Diagnostics), isWarning)); unread > 0 {
		clauses = append(clauses, "could not read "+words.Count(unread, "document"))
	}
	if r.PassedOver > 0 {
		clauses = append(clauses, "passed over "+words.Count(r.PassedOver, "file")+" with no Kubernetes object")
	}
	return words.Printable(strings.Join(clauses, "; "))
}

func isWarning(d diag.Diagnostic) bool { return d.Severity == diag.Warning }

func firstFew(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// subject names the object as kubectl would, such as "Coop farm/north".
func (r *Result) subject() string {
	name := r.Name
	if r.Namespace != "" && name != "" {
		name = r.Namespace + "/" + name
	}
	return strings.TrimSpace(cmp.Or(r.Kind, "object") + " " + name)
}

// context says which request an error belongs to.
func (r *Result) context() string {
	text := r.subject()
	if r.Update {
		text = "the update of " + text
	}
	if r.template != "" {
		text += ", from " + r.template
	}
	return "in " + text
}

func (e *Error) diagnostic() diag.Diagnostic {
	return diag.Diagnostic{Pos: e.Position, Severity: diag.Error, ID: e.Type, Path: e.Path, Message: e.Message}
}
