package golang

import (
	"fmt"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// load gives the shared model of a kind Box whose spec has the properties, which are YAML in flow style.
func load(t testing.TB, properties string) *model.Model {
	t.Helper()
	crd := fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: boxes.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Box, plural: boxes}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s}}}}}}]}}`, properties)
	m, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: strings.NewReader("---\n" + crd)})
	if err != nil {
		t.Fatal(err)
	}
	output, _, err := generator.Generate(m, nil, generator.GenerateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return output.Model
}

func typeNamed(m *model.Model, name string) *model.Type {
	types := m.Packages[0].Types
	return types[slices.IndexFunc(types, func(t *model.Type) bool { return t.Name == name })]
}

// emit gives all the output and the diagnostics as one text, with runs of white space made single spaces.
func emit(t testing.TB, m *model.Model, release kubetypes.Release) string {
	t.Helper()
	files, diagnostics, err := emitter{reuse: true, release: release}.Emit(m)
	if err != nil {
		t.Fatal(err)
	}
	all := diag.Errors(diagnostics).Error()
	for _, f := range files {
		if formatted, err := format.Source(f.Content); err != nil || string(formatted) != string(f.Content) {
			t.Fatalf("%s is not as gofmt would write it (%v):\n%s", f.Path, err, f.Content)
		}
		all += "\n" + path.Base(f.Path) + "\n" + string(f.Content)
	}
	return strings.Join(strings.Fields(all), " ")
}

// expect checks that the output has each text, or lacks one that starts with "!".
func expect(t *testing.T, output string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if text, unwanted := strings.CutPrefix(text, "!"); strings.Contains(output, text) == unwanted {
			t.Errorf("has %q: %v, in\n%s", text, unwanted, output)
		}
	}
}

const topologySpread = `spread: {type: array, items: {type: object, required: [maxSkew, topologyKey, whenUnsatisfiable], properties: {
  maxSkew: {type: integer, format: int32}, minDomains: {type: integer, format: int32}, topologyKey: {type: string}, whenUnsatisfiable: {type: string},
  labelSelector: {type: object, properties: {matchLabels: {type: object, additionalProperties: {type: string}}, matchExpressions: {type: array,
    items: {type: object, required: [key, operator], properties: {key: {type: string}, operator: {type: string}, values: {type: array, items: {type: string}}}}}}}}}}`

func TestReuseFollowsTheRelease(t *testing.T) {
	m := load(t, topologySpread)
	expect(t, emit(t, m, 24), "Spread []corev1.TopologySpreadConstraint", "!warning", "!type LabelSelector struct",
		"TopologySpreadConstraint = corev1.TopologySpreadConstraint", "LabelSelectorRequirement = metav1.LabelSelectorRequirement")
	expect(t, emit(t, m, 23), "Spread []TopologySpreadConstraint", "LabelSelector *metav1.LabelSelector", "cannot hold minDomains",
		"warning[go-type-not-reused]: spec.spread[].minDomains: corev1.TopologySpreadConstraint of Kubernetes 1.23 cannot hold this")
}

func TestLooserSchemaIsReported(t *testing.T) {
	m := load(t, strings.Replace(topologySpread, "maxSkew: {type: integer, format: int32}", "maxSkew: {type: integer}", 1))
	expect(t, emit(t, m, 30), "[]corev1.TopologySpreadConstraint", "warning[go-stricter-type]: spec.spread[].maxSkew: the schema takes more than 32 bits")
}

func TestOverrides(t *testing.T) {
	m := load(t, `price: {type: string}, prices: {type: array, items: {type: string}}, size: {type: integer}, raw: {type: string}, `+topologySpread)
	spec := typeNamed(m, "BoxSpec").Schema
	bind := func(s *model.Schema, to string) { s.Bindings = map[string]string{"go": to} }
	bind(spec.Property("price"), "example.com/money/v2.Amount")
	bind(spec.Property("prices").Items, "example.com/in.Amount")
	bind(spec.Property("raw"), "example.com/other/slices.Raw")
	bind(spec.Property("size"), "uint8")
	typeNamed(m, "TopologySpreadConstraint").Schema.Properties[1].Identifier = "Skew"
	expect(t, emit(t, m, 30), `moneyv2 "example.com/money/v2"`, "Price *moneyv2.Amount", "Prices []pkgin.Amount", "Size *uint8",
		"out.Prices = deepCopySlice(in.Prices, deepCopyBound)", "binding_helpers.go", " Skew int32", "*metav1.LabelSelector", "!warning")

	bind(spec.Property("price"), "money.Amount; os.Exit(1)")
	spec.Properties[1].Identifier, spec.Properties[2].Identifier = "lower", "DeepCopy"
	expect(t, emit(t, m, 30), "error[go-invalid-override]: spec.price:", "error[go-invalid-override]: spec.prices:", "error[go-invalid-override]: spec.raw:")
}

func TestAliasesKeepTheirConstants(t *testing.T) {
	m := load(t, `lid: {type: string, enum: [open, shut]}, `+topologySpread)
	typeNamed(m, "BoxSpec").Schema.Property("lid").Ref.Aliases = []string{"Cover"}
	typeNamed(m, "LabelSelector").Aliases = []string{"Picker"}
	expect(t, emit(t, m, 30), "type Cover = BoxLid", `CoverShut Cover = "shut"`, "Picker = metav1.LabelSelector")
}

func TestComments(t *testing.T) {
	m := load(t, `depth: {type: integer, description: "How deep.\nDeprecated: use height.", minimum: 1, default: 2},
  label: {type: string, pattern: "^a''b$", x-kubernetes-validations: [{rule: "self != ''", message: must be set}]}`)
	m.Packages[0].Kinds[0].Deprecated = true
	expect(t, emit(t, m, 30), "// How deep. // // Deprecated: use height. // // Limits: at least 1. // // Defaults to 2. Depth",
		"// ^a''b$", "// Rule: must be set: // // self != ''", "// Deprecated: example.com/v1 Box is deprecated. type Box struct")
}

func TestNamesDoNotDependOnOrder(t *testing.T) {
	want := map[string]string{
		"dropOff": "DropOff", "drop_off": "DropUnderscoreOff", "depotURL": "DepotURL", "depotUrl": "DepotUrl", "HTTP": "HTTP", "http": "HTTPLower",
		"keep": "Keep", "Keep": "KeepTitle", "KEEP": "KeepUpper", "ROUND_ROBIN": "RoundRobin", "RS256": "RS256", "v1.2.3": "V1_2_3", "-1": "Minus1",
		"3phase": "X3phase", "": "Empty", "!=": "NotEqual", "größe": "Größe", "名前": "X名前", "deepCopy": "DeepCopyField",
	}
	var texts []string
	for text := range want {
		texts = append(texts, text)
	}
	for i, got := range newScope(1, structMembers).claimAll("", texts, "Field") {
		if got != want[texts[i]] {
			t.Errorf("%q is named %s, want %s", texts[i], got, want[texts[i]])
		}
	}
}

func TestRelease(t *testing.T) {
	for requirements, want := range map[string]kubetypes.Release{
		"":                                    kubetypes.Newest,
		"go 1.22":                             34,
		"go 1.26.8":                           37,
		"go 1.25\ntoolchain go1.27.1":         38,
		"require k8s.io/api v0.31.2\r\n":      31,
		"require k8s.io/apimachinery v0.29.0": 29,
		"require k8s.io/api v0.33.0-rc.1\nfuture directive":                   33,
		"require k8s.io/api v0.0.0\nreplace k8s.io/api => k8s.io/api v0.28.4": 28,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/m\n"+requirements), 0o644); err != nil {
			t.Fatal(err)
		}
		if got, err := moduleAbove(filepath.Join(dir, "not", "there", "yet")); got.release() != want || err != nil {
			t.Errorf("%q: got %s (%v), want %s", requirements, got.release(), err, want)
		}
	}
	for text, valid := range map[string]bool{"1.34": true, "v1.34.2": true, "v0.34.1": true, "1.99": true, "1.9": false, "34": false, "latest": false} {
		if _, err := New(Options{Kubernetes: text}); (err == nil) != valid {
			t.Errorf("go.kubernetes=%s: %v", text, err)
		}
	}
}

func TestAdviceNamesAReleaseThatBuilds(t *testing.T) {
	requires := []string{"k8s.io/api", "k8s.io/apimachinery"}
	for _, c := range []struct{ goMod, option, want string }{
		{"go 1.26.0", "", "to add what go.mod lacks, run: go get k8s.io/api@v0.37.0 k8s.io/apimachinery@v0.37.0"},
		{"go 1.26.0", "1.30", "to add what go.mod lacks, run: go get k8s.io/api@v0.30.0 k8s.io/apimachinery@v0.30.0"},
		{"go 1.26.0\nrequire k8s.io/apimachinery v0.35.4", "", "to add what go.mod lacks, run: go get k8s.io/api@v0.35.4"},
		{"go 1.26.0\nrequire k8s.io/apimachinery v0.35.4\nrequire k8s.io/api v0.35.4", "", ""},
		{"go 1.25.1", "1.38", "Kubernetes 1.38 needs a newer Go than go.mod has; set go.kubernetes=1.35, or upgrade Go and run: " +
			"go get k8s.io/api@v0.38.0 k8s.io/apimachinery@v0.38.0"},
	} {
		module, err := parseModule("go.mod", []byte("module m\n"+c.goMod))
		if err != nil {
			t.Fatal(err)
		}
		e, err := newInModule(Options{Kubernetes: c.option}, module)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.(emitter).Advice(requires); got != c.want {
			t.Errorf("%q: got %q, want %q", c.goMod, got, c.want)
		}
	}
}

func TestHelpersYieldTheirNames(t *testing.T) {
	m := load(t, `a: {type: string, nullable: true}, b: {type: string, enum: [x]}, c: {type: string, enum: [z]}`)
	spec := typeNamed(m, "BoxSpec").Schema
	spec.Property("b").Ref.Name, spec.Property("c").Ref.Name = "Nullable", "DecodeError"
	expect(t, emit(t, m, 30), "A NullableValue[string]", "// NullableValue is a field", "func (n *NullableValue[T]) UnmarshalJSON",
		"Undecoded *StoredValueError", "type StoredValueError struct", "type DecodeError string", "type UndecodedField struct")
}

func TestSecondEditionWritesNoUnusedType(t *testing.T) {
	properties := strings.Replace(topologySpread, "whenUnsatisfiable: {type: string}", "whenUnsatisfiable: {type: string, enum: [DoNotSchedule, Anyway]}", 1)
	m := load(t, properties)
	expect(t, emit(t, m, 30), `= "Anyway"`, "LabelSelector = ")
	m.Edition = 2
	expect(t, emit(t, m, 30), "TopologySpreadConstraint = ", `!= "Anyway"`, "!LabelSelector")
}

func TestIntegersHoldTheirBounds(t *testing.T) {
	m := load(t, `serial: {type: integer, format: int32, maximum: 4294967295}, count: {type: integer, format: int32, maximum: 2147483647}`)
	expect(t, emit(t, m, 30), "Serial *int32", "warning[go-narrow-integer]: spec.serial:", "!spec.count:")
	m.Edition = 2
	expect(t, emit(t, m, 30), "Serial *int64", "Count *int32", "!warning")
}

func TestRulesThatTheServerCannotAffordAreLeftOut(t *testing.T) {
	const keys = `oneOf: [{required: [a]}, {required: [b]}, {required: [c]}, {required: [d]}, {required: [e]}], properties: {
    a: {type: string}, b: {type: string}, c: {type: string}, d: {type: string}, e: {type: string}}`
	for limit, want := range map[string]string{"maxItems: 64,": "exactly one of a, b, c, d, e", "": "!XValidation"} {
		m := load(t, `parts: {type: array, `+limit+` items: {type: object, `+keys+`}}`)
		m.Edition = 2
		expect(t, emit(t, m, 30), want)
	}
}

func TestReusedTypesApplyThroughClientGo(t *testing.T) {
	files, _, err := emitter{reuse: true, apply: true, release: 34}.Emit(load(t, topologySpread))
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(files, func(f generator.File) bool { return path.Base(f.Path) == "box_apply.go" })
	expect(t, string(files[i].Content), "WithSpread(values ...*corev1ac.TopologySpreadConstraintApplyConfiguration)")
	if _, err := New(Options{Apply: true, Kubernetes: "1.20"}); err == nil {
		t.Error("go.apply was taken for a release that has no apply configurations")
	}
}

// FuzzText puts any text wherever an input's text can reach the output, which must stay gofmt-clean Go with no directive.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"*/ /*", "+build ignore", "a\n  go:build x", "line x.go:1", "`\"\\", "a\r\n\u2028\ufeff\x00", "- a\n  - b\nc\n\n # d\n```\ne {\n}",
		"[a]: http://b\n\nTitle\n\ntext", strings.Repeat("word ", 19) + "long +build x " + strings.Repeat("y", 130), "\u00a0+build x", "1. a\n2) b",
		"a != '' ``", "+kubebuilder:object:root=true",
	} {
		f.Add(seed)
	}
	m := load(f, `lid: {type: string, enum: [open, shut]}, a: {type: string}`)
	spec := typeNamed(m, "BoxSpec")
	a, lid := spec.Schema.Properties[0].Schema, spec.Schema.Property("lid").Resolved()
	f.Fuzz(func(t *testing.T, text string) {
		spec.Path, spec.Schema.Description, spec.Schema.Properties[0].Name = text, text, text
		a.Description, a.Default, a.Pattern, a.Format = text, text, text, text
		lid.Enum[0], lid.Rules = text, []model.Rule{{Rule: text, Message: text}}
		var files []generator.File
		for m.Edition = 1; m.Edition <= model.NewestEdition; m.Edition++ {
			more, _, err := emitter{apply: true}.Emit(m)
			if files = append(files, more...); err != nil {
				t.Fatal(err)
			}
		}
		for _, file := range files {
			if formatted, _ := format.Source(file.Content); string(formatted) != string(file.Content) {
				t.Fatalf("not as gofmt would write it:\n%s", file.Content)
			}
			for line := range strings.Lines(string(file.Content)) {
				comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "//")
				if isComment && comment != "" && (comment[0] != ' ' && comment[0] != '\t' || strings.HasPrefix(strings.TrimSpace(comment), "+build") ||
					strings.HasPrefix(strings.TrimSpace(comment), "+kubebuilder:object")) {
					t.Fatalf("a directive: %q", line)
				}
			}
		}
	})
}
