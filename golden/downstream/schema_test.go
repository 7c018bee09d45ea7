package downstream

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/upstream"
)

func TestTheConfigsJSONSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(harness.Repo("generator", "project", "config.schema.json"))
	harness.Must(t, err)
	u := upstream.NewUser(t)
	u.Crdbind(t, 0, "init", ".")
	full := harness.ReadFile(t, harness.Repo("generator", "project", "testdata", "v1", "crdbind.yaml"))
	for text, valid := range map[string]bool{
		u.File(t, "crdbind.yaml"):            true,
		docBlocks(t, "config.md", "yaml")[0]: true,
		full:                                 true,
		strings.Replace(full, "typeName", "typename", 1):     false,
		strings.Replace(full, "version: 1", "version: 2", 1): false,
	} {
		var config any
		harness.Must(t, yaml.Unmarshal([]byte(text), &config))
		if err := schema.Validate(config); (err == nil) != valid {
			t.Errorf("valid is %t, but the schema says %v:\n%s", valid, err, text)
		}
	}
}
