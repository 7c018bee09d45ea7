package oracle

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// Cases lists the documents in fixtures/cases whose values name their schemas. [Instances] gives those values.
func Cases(t testing.TB) []Document {
	t.Helper()
	var all []Document
	for _, f := range harness.Fixtures(t) {
		d := Document{Package: strings.ReplaceAll(strings.TrimPrefix(f.Name, "openapi-"), "-", ""), Path: f.Input}
		if !f.IsCRD && len(caseValues(t, d)) > 0 {
			all = append(all, d)
		}
	}
	return all
}

// caseValues gives the values beside a case's document, each with its schema's name in the document as its Type.
func caseValues(t testing.TB, d Document) (all []Instance) {
	t.Helper()
	for _, file := range []string{"valid.yaml", "invalid.yaml"} {
		entries, err := readValues(filepath.Join(filepath.Dir(d.Path), file))
		if !errors.Is(err, fs.ErrNotExist) {
			harness.Must(t, err)
		}
		for _, entry := range entries {
			if name, ok := entry.(object)["schema"].(string); ok {
				value, err := json.Marshal(entry.(object)["value"])
				harness.Must(t, err)
				all = append(all, Instance{Package: d.Package, Type: name, Value: value, Valid: file == "valid.yaml", Origin: file})
			}
		}
	}
	return all
}
