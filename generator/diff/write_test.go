package diff_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/model"
)

func write(t *testing.T, findings []diff.Finding, options diff.WriteOptions) string {
	t.Helper()
	var b strings.Builder
	if err := diff.Write(&b, findings, options); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestRepeatsFold(t *testing.T) {
	var findings []diff.Finding
	for _, version := range []string{"v1", "v2"} {
		for i := range 40 {
			findings = append(findings, diff.Finding{
				Rule: "limit-tightened", Severity: diff.Breaking, Group: "example.com", Version: version, Kind: "Coop",
				Path: fmt.Sprint("spec.f", i), Message: "maxLength 3 added",
			})
		}
	}
	const want = `Breaking: 80 changes (80 breaking).

Kind Coop (example.com)
  breaking  v1, v2: maxLength 3 added [limit-tightened]
            at spec.f0
            at spec.f1
            at spec.f2
            at spec.f3
            and 36 more paths, listed with --all
`
	if got := write(t, findings, diff.WriteOptions{}); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := strings.Count(write(t, findings, diff.WriteOptions{All: true}), " at spec."); got != 40 {
		t.Errorf("--all lists %d paths", got)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	var findings []diff.Finding
	for i := range 3000 {
		findings = append(findings, diff.Finding{Rule: "field-added", Severity: diff.Safe, Kind: fmt.Sprint("Kind", i), Path: "spec.é", Message: "added"})
	}
	findings = append(findings, diff.Finding{Rule: "field-removed", Severity: diff.Breaking, Kind: "Last", Path: "spec.gone", Message: "removed"})
	got := write(t, findings, diff.WriteOptions{Format: diff.Markdown})
	if len(got) > 65_536 || !strings.Contains(got, "`spec.gone`") || !strings.Contains(got, "more items") {
		t.Errorf("%d bytes, ending in:\n%s", len(got), got[len(got)-400:])
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const hostile = "`\n::error::x\r\n```\x1b[2J\u202e\u0085\x7f</details><img src=x> [a](b) @all %0A,line=9"
	spec := func(members ...any) *model.Model {
		field := &model.Schema{Type: model.String, Enum: members, Description: fmt.Sprint(members...), Pos: diag.Position{File: hostile, Line: 1}}
		return kind(&model.Schema{Type: model.Object, Properties: []model.Property{{Name: hostile, Schema: field}}})
	}
	findings := diff.Compare(spec("a", hostile), spec("a", "b"))
	diff.Accept(findings, []diff.Acceptance{{Rule: "enum-value-added", Path: "**", Reason: hostile}})
	for _, format := range []diff.Format{diff.Text, diff.JSON, diff.Markdown, diff.GitHub} {
		got := write(t, findings, diff.WriteOptions{Format: format, All: true})
		if strings.ContainsAny(got, "\r\x1b\u202e\u0085\x7f") || strings.Contains(got, "\n::error::") {
			t.Errorf("%s lets a control character through:\n%q", format, got)
		}
		switch format {
		case diff.JSON:
			var report struct{ Findings []diff.Finding }
			if err := json.Unmarshal([]byte(got), &report); err != nil || report.Findings[0].Path != "spec."+hostile {
				t.Errorf("the JSON does not read back: %v\n%s", err, got)
			}
		case diff.Markdown:
			if strings.Contains(got, "<img") || strings.Count(got, "```") != 2 || strings.Count(got, "</details>") != 1 || strings.Contains(got, "[a](b)") {
				t.Errorf("Markdown lets markup through:\n%s", got)
			}
		case diff.GitHub:
			if first, _, _ := strings.Cut(got[2:], "::"); strings.Count(got, "\n") != len(findings) || strings.Count(first, ",") != 2 {
				t.Errorf("annotations are split or gain a property:\n%s", got)
			}
		}
	}
}

func TestMessagesHoldNoCutOffJSON(t *testing.T) {
	long := &model.Schema{Type: model.Object, Default: map[string]any{"text": strings.Repeat("a", 200), "list": []any{"a"}}, PreserveUnknownFields: true}
	for i := range 20 {
		long.OneOf = append(long.OneOf, &model.Schema{Required: []string{fmt.Sprint("field", i)}})
	}
	long.Not = &model.Schema{AnyOf: long.OneOf}
	findings := diff.Compare(kind(&model.Schema{Type: model.Object, PreserveUnknownFields: true}), kind(long))
	for _, f := range findings {
		if strings.ContainsAny(f.Message, "{[…") {
			t.Error(f.Message)
		}
	}
	if len(findings) < 3 {
		t.Errorf("got %v", findings)
	}
}

func TestOnlyWhatFollowsKubernetesIsFolded(t *testing.T) {
	disk := func(fsType, readOnly, cachingMode any) *model.Model {
		field := func(name string, t model.JSONType, fallback any) model.Property {
			return model.Property{Name: name, Schema: &model.Schema{Type: t, Default: fallback}}
		}
		s := &model.Schema{Type: model.Object, Required: []string{"diskName", "diskURI"}, Properties: []model.Property{
			field("cachingMode", model.String, cachingMode), field("diskName", model.String, nil), field("diskURI", model.String, nil),
			field("fsType", model.String, fsType), field("kind", model.String, nil), field("readOnly", model.Boolean, readOnly),
		}}
		return kind(&model.Schema{Type: model.Object, Properties: []model.Property{{Name: "azureDisk", Schema: s}}})
	}
	findings := diff.Compare(disk(nil, nil, nil), disk("ext4", false, "Ours"))
	own, folded, _ := strings.Cut(write(t, findings, diff.WriteOptions{}), "AzureDiskVolumeSource follows Kubernetes 1.17 → 1.31, in 2 changes (2 breaking)")
	if !strings.Contains(own, `default "Ours" added`) || folded == "" || strings.Contains(own+folded, `default "ext4"`) {
		t.Errorf("got:\n%s%s", own, folded)
	}
	if all := write(t, findings, diff.WriteOptions{All: true}); strings.Count(all, "[default-added]") != 3 {
		t.Errorf("--all gives:\n%s", all)
	}
}
