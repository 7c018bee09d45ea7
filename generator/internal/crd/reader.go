package crd

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/batch"
	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/model"
)

// A reader reads typed values out of one document, and collects what is wrong with them.
// Null counts as absent everywhere, as it does for the server.
type reader struct {
	// steps is the schema path being read.
	steps       []string
	diagnostics []diag.Diagnostic
	// texts lets the copies of a description share their bytes.
	texts   map[string]string
	schemas batch.Schemas
	// scopes lists what spec.scope may be.
	scopes []string
}

func (r *reader) path() string {
	var path string
	for _, step := range r.steps {
		path = model.JoinPath(path, step)
	}
	return path
}

func (r *reader) fail(n document.Node, id, format string, args ...any) {
	r.diagnostics = append(r.diagnostics, diag.Errorf(n.Pos(), id, r.path(), format, args...))
}

func (r *reader) warn(n document.Node, id, format string, args ...any) {
	r.diagnostics = append(r.diagnostics, diag.Warnf(n.Pos(), id, r.path(), format, args...))
}

// take gives the diagnostics so far, and forgets them.
func (r *reader) take() []diag.Diagnostic {
	taken := r.diagnostics
	r.diagnostics = nil
	return taken
}

// expect reports a value of the wrong type.
func (r *reader) expect(ok bool, n document.Node, what string) bool {
	if !ok && !n.IsNull() {
		r.fail(n, "invalid-crd", "%s must be %s, not %s; the API server would refuse this CRD", n.Label(), what, n.Describe())
	}
	return ok
}

func (r *reader) text(n document.Node) string {
	text, ok := n.Text()
	r.expect(ok, n, "a string")
	return text
}

func (r *reader) description(n document.Node) string {
	text := r.text(n)
	if known, ok := r.texts[text]; ok {
		return known
	}
	r.texts[text] = text
	return text
}

func (r *reader) flag(n document.Node) bool {
	value, ok := n.Value().(bool)
	r.expect(ok, n, "true or false")
	return value
}

func (r *reader) number(n document.Node) *float64 {
	switch value := n.Value().(type) {
	case int64:
		return new(float64(value))
	case float64:
		return &value
	}
	r.expect(false, n, "a number")
	return nil
}

func (r *reader) count(n document.Node) *int64 {
	value, ok := n.Value().(int64)
	if !r.expect(ok, n, "a whole number") {
		return nil
	}
	return &value
}

func (r *reader) list(n document.Node) []document.Node {
	r.expect(n.IsList(), n, "a list")
	return n.Items()
}

func (r *reader) strings(n document.Node) []string {
	var texts []string
	for _, item := range r.list(n) {
		texts = append(texts, r.text(item))
	}
	return texts
}
