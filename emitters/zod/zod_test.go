package zod_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/emitters/zod"
	"github.com/crdbind/crdbind/generator"
)

// widget gives a CRD whose spec has the given keywords.
func widget(spec string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true,
schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, ` + spec + `}}}}}]}}`
}

func document(schemas string) string {
	return `{openapi: 3.1.0, info: {title: API, version: "1"}, components: {schemas: {` + schemas + `}}}`
}

type output struct {
	files map[string]string
	// warnings holds each warning's id and path.
	warnings []string
}

func emit(t *testing.T, input string, options zod.Options, earlier generator.Names) output {
	t.Helper()
	loaded, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: strings.NewReader(input), Package: "api"})
	if err != nil {
		t.Fatal(err)
	}
	shared, _, err := generator.Generate(loaded, nil, generator.GenerateOptions{Names: earlier})
	if err != nil {
		t.Fatal(err)
	}
	emitter, err := zod.New(options)
	if err != nil {
		t.Fatal(err)
	}
	files, warnings, err := emitter.Emit(shared.Model)
	if err != nil {
		t.Fatal(err)
	}
	result := output{files: map[string]string{}}
	for _, file := range files {
		result.files[file.Path] = string(file.Content)
	}
	for _, warning := range warnings {
		result.warnings = append(result.warnings, warning.ID+" "+warning.Path)
	}
	return result
}

func (o output) expect(t *testing.T, path string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(o.files[path], text) {
			t.Errorf("%s lacks %q:\n%s", path, text, o.files[path])
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []zod.Options{{Major: 5}, {Prefix: "1"}, {Prefix: "a-b"}} {
		if _, err := zod.New(options); err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}

func TestWarnings(t *testing.T) {
	cases := []struct{ name, input, want string }{
		{"rule", widget(`properties: {size: {type: integer, x-kubernetes-validations: [{rule: "self.noSuchFunction()"}]}}`), "cel-not-enforced spec.size"},
		{"rule in a branch", widget(`anyOf: [{x-kubernetes-validations: [{rule: "true"}]}]`), "cel-not-enforced spec"},
		{"message", widget(`x-kubernetes-validations: [{rule: "true", messageExpression: "noSuchFunction()"}]`), "cel-message-not-compiled spec"},
		{"limit", widget(`properties: {sizes: {type: array, items: {type: integer, maximum: 1.5}}}`), "limit-refuses-all spec.sizes[]"},
		{"factor", widget(`properties: {size: {type: number, multipleOf: 0}}`), "keyword-not-enforced spec.size"},
		{"pattern", widget(`properties: {name: {type: string, pattern: "` + strings.Repeat("ab", 20000) + `"}}`), "pattern-not-enforced spec.name"},
	}
	for _, c := range cases {
		if got := emit(t, c.input, zod.Options{}, nil).warnings; !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s: got the warnings %q, want %q", c.name, got, c.want)
		}
	}
}

func TestUpdateOnlyRulesAreNoted(t *testing.T) {
	out := emit(t, widget(`properties: {team: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: cannot change}]}}`), zod.Options{}, nil)
	out.expect(t, "example.com/v1/Widget.ts", "update-only, not checked here): cannot change")
	if _, ok := out.files["_runtime/rules.ts"]; ok || out.warnings != nil {
		t.Errorf("got the files %q and the warnings %q, want nothing for a rule that a create does not run", slices.Sorted(maps.Keys(out.files)), out.warnings)
	}
}

func TestHelpersAreTheSameForEveryInput(t *testing.T) {
	many := emit(t, widget(`x-kubernetes-validations: [{rule: "true"}]`), zod.Options{Strict: true, Prefix: "I"}, nil)
	few := emit(t, document(`Name: {type: string}`), zod.Options{}, nil)
	for path, content := range few.files {
		if strings.HasPrefix(path, "_runtime/") && many.files[path] != content {
			t.Errorf("%s depends on the input", path)
		}
	}
	if _, ok := few.files["_runtime/formats-email.ts"]; ok {
		t.Error("a helper that nothing imports was written")
	}
}

func TestEarlierNamesStayExported(t *testing.T) {
	input := widget(`properties: {` +
		`left: {type: object, properties: {size: {type: integer, description: The size.}}},` +
		`right: {type: object, properties: {size: {type: integer, description: The size.}}}}`)
	earlier := generator.Names{"example.com/v1": {"WidgetSpec": {"Widget.spec"}, "Left": {"WidgetSpec.left"}, "Right": {"WidgetSpec.right"}}}
	out := emit(t, input, zod.Options{}, earlier)
	out.expect(t, "example.com/v1/Widget.ts", "export type Right = Left;", "export type RightInput = LeftInput;", "export const RightSchema", "export const RightBaseSchema")
}

func TestDiscriminatedUnion(t *testing.T) {
	out := emit(t, document(`Pet: {oneOf: [$ref: "#/components/schemas/Cat", $ref: "#/components/schemas/Dog"], discriminator: {propertyName: sort}},
Cat: {type: object, required: [sort], properties: {sort: {const: cat}}}, Dog: {type: object, required: [sort], properties: {sort: {const: dog}}}`), zod.Options{}, nil)
	out.expect(t, "api/index.ts", `z.discriminatedUnion("sort", [CatSchema, DogSchema])`)
}

func TestWebOfBranchesStaysSmall(t *testing.T) {
	const levels = 60
	schemas := `Top: {type: object, anyOf: [$ref: "#/components/schemas/L0", required: [a]], unevaluatedProperties: false}, `
	for i := range levels {
		schemas += fmt.Sprintf(`L%d: {properties: {p%[1]d: {}}, anyOf: [$ref: "#/components/schemas/L%d", $ref: "#/components/schemas/L%[2]d"]}, `, i, i+1)
	}
	out := emit(t, document(schemas+fmt.Sprintf(`L%d: {type: object}`, levels)), zod.Options{}, nil)
	if size := len(out.files["api/index.ts"]); size > 100_000 || !slices.Contains(out.warnings, "keyword-not-enforced Top") {
		t.Errorf("got %d bytes and the warnings %q, want a small file and a warning", size, out.warnings)
	}
}

func TestOnlyACRDsKindNeedsASubdomainForAName(t *testing.T) {
	role := emit(t, document(`Role: {type: object, x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Role}],
properties: {apiVersion: {type: string}, kind: {type: string}, metadata: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}}},
io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {type: object, properties: {name: {type: string}}}`), zod.Options{}, nil)
	role.expect(t, "example.com/v1/Role.ts", "{ anyName: true }")
	emit(t, widget(`properties: {}`), zod.Options{}, nil).expect(t, "example.com/v1/Widget.ts", "k.metadata(ObjectMetaSchema)")
}
