package zod_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/meta"
	"github.com/crdbind/crdbind/internal/kube/quantity"
	"github.com/crdbind/crdbind/templates"
)

// TestHelpersRepeatTheCore holds the run-time helpers to the rules for names, which have their home in Go.
func TestHelpersRepeatTheCore(t *testing.T) {
	var want strings.Builder
	for _, rule := range []struct {
		name string
		*formats.Name
	}{
		{"subdomain", formats.Subdomain}, {"label", formats.Label}, {"pathSegment", formats.PathSegment},
		{"labelKey", formats.LabelKey}, {"labelValue", formats.LabelValue}, {"annotationKey", formats.AnnotationKey},
	} {
		var literals []string
		for _, pattern := range rule.Patterns {
			literals = append(literals, "/"+strings.ReplaceAll(pattern, "/", `\/`)+"/")
		}
		fmt.Fprintf(&want, "\nexport const %s: Rule = {\n  patterns: [%s],\n  maxLength: %d,\n  words: %s,\n};\n",
			rule.name, strings.Join(literals, ", "), rule.MaxLength, typescript.String(rule.Words))
	}
	fmt.Fprintf(&want, "\nexport const maxAnnotationBytes = %d;\n", meta.MaxAnnotationBytes)
	for file, text := range map[string]string{"names.ts": want.String(), "checks.ts": typescript.String(quantity.Words)} {
		if content, err := templates.Zod.ReadFile("zod/" + file); err != nil || !strings.Contains(string(content), text) {
			t.Errorf("templates/zod/%s must hold:\n%s", file, text)
		}
	}
}
