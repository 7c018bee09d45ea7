package diff_test

import (
	"bytes"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// confirmInDocument puts the witness of a named schema to an independent validator.
func confirmInDocument(t *testing.T, f finding, oldFile, newFile string) {
	t.Helper()
	witness, err := jsonschema.UnmarshalJSON(bytes.NewReader(f.Witness))
	harness.Must(t, err)
	validate := func(file string) error {
		schema, err := jsonschema.NewCompiler().Compile(file + "#/components/schemas/" + f.Kind)
		harness.Must(t, err)
		return schema.Validate(witness)
	}
	if err := validate(oldFile); err != nil {
		t.Errorf("%s: the old document refuses the witness %s: %v", f, f.Witness, err)
	}
	if validate(newFile) == nil {
		t.Errorf("%s: the new document takes the witness %s", f, f.Witness)
	}
}
