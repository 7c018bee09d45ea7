package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

// A reply is what a plugin prints. The errors about one follow the plugin's name in a sentence.
type reply struct {
	Version     int               `json:"version"`
	Files       []replyFile       `json:"files"`
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

type replyFile struct {
	Path     string   `json:"path"`
	Content  *string  `json:"content"`
	Package  string   `json:"package"`
	Kind     string   `json:"kind"`
	Requires []string `json:"requires"`
}

func decodeReply(out []byte) (reply, error) {
	var r reply
	out = bytes.TrimSpace(bytes.TrimPrefix(out, []byte("\uFEFF")))
	if !bytes.HasPrefix(out, []byte("{")) || !json.Valid(out) {
		return r, fmt.Errorf(`must print one JSON object such as {"files": [...]}, and log to standard error, but printed %.80q`, out)
	}
	decoder := json.NewDecoder(bytes.NewReader(out))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&r)
	switch {
	case r.Version > model.JSONVersion:
		return r, fmt.Errorf("speaks version %d of the protocol, and this crdbind speaks version %d; upgrade crdbind", r.Version, model.JSONVersion)
	case err != nil:
		return r, fmt.Errorf("printed a reply that the protocol does not allow: %w", err)
	case slices.ContainsFunc(r.Diagnostics, hasUnknownSeverity):
		return r, errors.New(`gave a diagnostic whose severity is neither "warning" nor "error"`)
	}
	return r, nil
}

func hasUnknownSeverity(d diag.Diagnostic) bool {
	return d.Severity != "" && d.Severity != diag.Warning && d.Severity != diag.Error
}

func (r reply) files(m *model.Model) ([]generator.File, error) {
	packages, kinds := map[string]*model.Package{}, map[string]*model.Kind{}
	for _, p := range m.Packages {
		packages[p.Path] = p
		for _, k := range p.Kinds {
			kinds[k.ID()] = k
		}
	}
	files := make([]generator.File, len(r.Files))
	for i, f := range r.Files {
		p, k := packages[f.Package], kinds[f.Package+"/"+f.Kind]
		switch {
		case f.Content == nil:
			return nil, fmt.Errorf(`gave the file %q no "content"`, f.Path)
		case f.Package != "" && p == nil:
			return nil, fmt.Errorf("put the file %q in the package %q, which the model lacks", f.Path, f.Package)
		case f.Kind != "" && k == nil:
			return nil, fmt.Errorf(`gave the file %q the kind %q, which its "package" lacks`, f.Path, f.Kind)
		}
		files[i] = generator.File{Path: f.Path, Content: []byte(*f.Content), Package: p, Kind: k, Requires: f.Requires}
	}
	return files, nil
}

func (r reply) diagnostics(plugin string) []diag.Diagnostic {
	for i, d := range r.Diagnostics {
		r.Diagnostics[i].Severity, r.Diagnostics[i].ID = cmp.Or(d.Severity, diag.Warning), cmp.Or(d.ID, plugin)
	}
	return r.Diagnostics
}
