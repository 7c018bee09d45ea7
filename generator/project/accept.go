package project

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
)

// An acceptedWarning is a team's decision to live with the warnings of one id: at one path or, without one, at all.
type acceptedWarning struct {
	id string
	// path is nil for every path.
	path *regexp.Regexp
}

// newAcceptedWarning reads an entry of the config's accept that names a warning. Its path is read as a finding's is.
func newAcceptedWarning(id, rule, kind, path, reason string) (acceptedWarning, error) {
	accepted := acceptedWarning{id: id}
	switch {
	case rule != "":
		return accepted, errors.New("an entry accepts a rule's findings or a warning, not both; write two entries")
	case kind != "":
		return accepted, errors.New("a warning names no kind, as kinds share their types; narrow it by its path")
	case strings.TrimSpace(reason) == "":
		return accepted, errors.New("an accepted warning needs a reason")
	case path != "":
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(path, "\uFFFD"))
		accepted.path = regexp.MustCompile("(?s)^" + strings.ReplaceAll(quoted, `\*\*`, ".*") + "$")
	}
	return accepted, nil
}

// unaccepted removes the warnings that the config accepts.
func (c config) unaccepted(warnings []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(warnings, func(warning diag.Diagnostic) bool {
		return slices.ContainsFunc(c.acceptedWarnings, func(a acceptedWarning) bool {
			return a.id == warning.ID && (a.path == nil || a.path.MatchString(warning.Path))
		})
	})
}
