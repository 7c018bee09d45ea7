package kinds_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// TestEveryFieldDecodes takes the objects with which k8s.io/api tests its own encoding. They have every field of every kind.
func TestEveryFieldDecodes(t *testing.T) {
	module := strings.Fields(harness.Run(t, harness.Repo("golden"), "go", "list", "-m", "-f", "{{.Version}} {{.Dir}}", "k8s.io/api").Stdout)
	v := newValidator(t, "1."+strings.Split(module[0], ".")[1])
	files, err := filepath.Glob(filepath.Join(strings.Join(module[1:], " "), "testdata", "HEAD", "*.json"))
	harness.Must(t, err)
	checked := 0
	for _, file := range files {
		r := v.judge(nil, decode(t, []byte(harness.ReadFile(t, file))))
		for _, e := range r.Errors {
			if e.Type == unknownField || e.Type == "BadRequest" {
				t.Errorf("%s: %s: %s", filepath.Base(file), e.Path, e.Message)
			}
		}
		if r.Verdict != "skipped" && (r.Errors == nil || r.Errors[0].Path != "apiVersion") {
			checked++
		}
	}
	if checked < 60 {
		t.Errorf("only %d kinds were checked", checked)
	}
}
