// Package diag holds what crdbind has to say about its input: each message has a place, an id and a remedy.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/words"
)

// A Position is a place in an input. Line and Column count from 1, and are 0 when unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String gives file:line:col, without the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Severity says whether a run can go on.
type Severity string

// The severities of a diagnostic.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// A Diagnostic is one message about the input.
type Diagnostic struct {
	Pos      Position `json:"position,omitzero"`
	Severity Severity `json:"severity"`
	// ID names the kind of problem, such as "cel-not-enforced". Its meaning never changes.
	ID string `json:"id"`
	// Path is the schema path, such as "spec.rules[].name", if the problem has one.
	Path string `json:"path,omitempty"`
	// Message says what is wrong, and what to do.
	Message string `json:"message"`
}

// Warnf makes a warning.
func Warnf(pos Position, id, path, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Severity: Warning, ID: id, Path: path, Message: fmt.Sprintf(format, args...)}
}

// Errorf makes an error.
func Errorf(pos Position, id, path, format string, args ...any) Diagnostic {
	return Diagnostic{Pos: pos, Severity: Error, ID: id, Path: path, Message: fmt.Sprintf(format, args...)}
}

// String gives "file:line:col: warning[id]: path: message" on one line that is safe to print on a terminal.
func (d Diagnostic) String() string {
	parts := []string{d.Pos.String(), fmt.Sprintf("%s[%s]", d.Severity, d.ID), d.Path, d.Message}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return words.Printable(strings.Join(parts, ": "))
}

// Sort orders diagnostics by place, in place, and returns them without repeats.
func Sort(all []Diagnostic) []Diagnostic {
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.ID, b.ID), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}

// Errors is the error that bad input gives: every problem of one run.
type Errors []Diagnostic

// Error gives one line for each problem.
func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, d := range e {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

// Split sorts diagnostics into the warnings and an [Errors], which is nil when none is an error.
func Split(all []Diagnostic) ([]Diagnostic, error) {
	var warnings []Diagnostic
	var errs Errors
	for _, d := range Sort(all) {
		if d.Severity == Error {
			errs = append(errs, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	if errs != nil {
		return warnings, errs
	}
	return warnings, nil
}
