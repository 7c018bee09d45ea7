package diff_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/diff"
	"github.com/crdbind/crdbind/generator/model"
)

func manual(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile("../../docs/" + page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestManualListsTheCatalogue(t *testing.T) {
	sections := strings.Split(manual(t, "diff-rules.md"), "\n## ")
	for _, rule := range diff.Rules() {
		if !slices.ContainsFunc(sections, func(section string) bool {
			return strings.HasPrefix(strings.ToLower(section), string(rule.Severity)) && strings.Contains(section, "| `"+rule.ID+"` | "+rule.Summary+" |")
		}) {
			t.Errorf("the manual does not list %v", rule)
		}
	}
}

func kind(spec *model.Schema) *model.Model {
	root := &model.Schema{Type: model.Object, Properties: []model.Property{{Name: "spec", Schema: spec}}}
	k := &model.Kind{Group: "example.com", Version: "v1", Name: "Coop", Served: true, Storage: true, Schema: root}
	return &model.Model{Packages: []*model.Package{{Kinds: []*model.Kind{k}}}}
}

// sampleOf gives a value other than the zero one for a field of the model.
func sampleOf(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("set")
	case reflect.Int64:
		v.SetInt(3)
	case reflect.Float64:
		v.SetFloat(3)
	case reflect.Interface:
		v.Set(reflect.ValueOf("set"))
	case reflect.Pointer:
		v.Set(sampleOf(t.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.Append(v, sampleOf(t.Elem())))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(sampleOf(t.Key()), sampleOf(t.Elem()))
	case reflect.Struct:
		if t == reflect.TypeFor[model.Schema]() {
			return reflect.ValueOf(&model.Schema{Type: model.String}).Elem()
		}
		for i := range t.NumField() {
			v.Field(i).Set(sampleOf(t.Field(i).Type))
		}
	}
	return v
}

// A field that is added to the model fails here until some rule compares it.
func TestNoFieldOfTheModelIsPassedOver(t *testing.T) {
	check := func(of func(*model.Model) any, skipped string) {
		for field := range reflect.TypeOf(of(kind(&model.Schema{}))).Elem().Fields() {
			if slices.Contains(strings.Fields(skipped), field.Name) {
				continue
			}
			changed := kind(&model.Schema{})
			reflect.ValueOf(of(changed)).Elem().FieldByIndex(field.Index).Set(sampleOf(field.Type))
			if len(diff.Compare(kind(&model.Schema{}), changed)) == 0 {
				t.Errorf("a change to %s gives no finding", field.Name)
			}
		}
	}
	// These say where things are or what to call them, or only have a meaning beside another field.
	check(func(m *model.Model) any { return m.Packages[0].Kinds[0].Schema.Property("spec") },
		"Ref Pos Dialect Bindings TypeName NoReuse Members ExclusiveMinimum ExclusiveMaximum MinContains MaxContains ListMapKeys Then Else")
	check(func(m *model.Model) any { return m.Packages[0].Kinds[0] }, "Pos DefinitionPos FromDocument Served Storage Scope")
}

func TestLargeSchemas(t *testing.T) {
	for name, build := range map[string]func(leaf *model.Schema) *model.Model{
		"deep": func(leaf *model.Schema) *model.Model {
			for range model.MaxDepth - 1 {
				leaf = &model.Schema{Type: model.Object, Required: []string{"a"}, Properties: []model.Property{{Name: "a", Schema: leaf}}}
			}
			return kind(leaf)
		},
		"deep in branches": func(leaf *model.Schema) *model.Model {
			for range model.MaxDepth - 1 {
				leaf = &model.Schema{AnyOf: []*model.Schema{leaf, {Enum: []any{"a"}}}}
			}
			leaf.Type = model.String
			return kind(leaf)
		},
		"wide": func(leaf *model.Schema) *model.Model {
			wide := &model.Schema{Type: model.Object}
			for i := range 5000 {
				wide.Properties = append(wide.Properties, model.Property{Name: fmt.Sprintf("f%05d", i), Schema: leaf})
			}
			return kind(wide)
		},
		"wide and required": func(leaf *model.Schema) *model.Model {
			wide := &model.Schema{Type: model.Object}
			for i := range 1500 {
				name := fmt.Sprintf("f%05d", i)
				if wide.Properties = append(wide.Properties, model.Property{Name: name, Schema: leaf}); i%2 == 0 || *leaf.MaxLength == 3 {
					wide.Required = append(wide.Required, name)
				}
			}
			return kind(wide)
		},
		"huge enum": func(leaf *model.Schema) *model.Model {
			huge := &model.Schema{Type: model.String}
			for i := range *leaf.MaxLength * 10_000 {
				huge.Enum = append(huge.Enum, fmt.Sprint(i))
			}
			return kind(huge)
		},
		"dense web": func(leaf *model.Schema) *model.Model {
			types := make([]*model.Type, 200)
			for i := range types {
				types[i] = &model.Type{Name: fmt.Sprintf("T%03d", i), Schema: &model.Schema{Type: model.Object}}
			}
			for _, from := range types {
				for _, to := range types {
					from.Schema.Properties = append(from.Schema.Properties, model.Property{Name: to.Name, Schema: &model.Schema{Ref: to}})
				}
			}
			last := types[len(types)-1].Schema
			last.Properties = append(last.Properties, model.Property{Name: "leaf", Schema: leaf})
			return kind(&model.Schema{Ref: types[0]})
		},
	} {
		t.Run(name, func(t *testing.T) {
			findings := diff.Compare(build(&model.Schema{Type: model.String, MaxLength: new(int64(5))}), build(&model.Schema{Type: model.String, MaxLength: new(int64(3))}))
			if !diff.FailOnRisky.ReachedBy(findings) {
				t.Errorf("got %v", findings)
			}
		})
	}
}

func TestOtherChangesDoNotLowerASeverity(t *testing.T) {
	for _, count := range []int{100, 250} {
		release := func(limit int) *model.Model {
			spec := &model.Schema{Type: model.Object}
			for i := range count {
				name := fmt.Sprintf("f%03d", i)
				spec.Properties = append(spec.Properties, model.Property{Name: name, Schema: &model.Schema{Type: model.Integer}})
				spec.Required = append(spec.Required, name)
				spec.Rules = append(spec.Rules, model.Rule{Rule: fmt.Sprintf("self.%s < %d", name, limit), Message: name})
			}
			return kind(spec)
		}
		for want, findings := range map[diff.Severity][]diff.Finding{diff.Breaking: diff.Compare(release(9), release(5)), diff.Safe: diff.Compare(release(5), release(9))} {
			if others := slices.DeleteFunc(slices.Clone(findings), func(f diff.Finding) bool { return f.Severity == want }); len(findings) != count || len(others) > 0 {
				t.Errorf("of %d changed rules, %d are reported, and %d are not %s", count, len(findings), len(others), want)
			}
		}
	}
}

func TestAccept(t *testing.T) {
	finding := diff.Finding{Rule: "field-removed", Severity: diff.Breaking, Group: "example.com", Version: "v1", Kind: "Coop", Path: "spec.hens.*.name"}
	for _, c := range []struct {
		rule, path, kind string
		covers           bool
	}{
		{"field-removed", "spec.hens.*.name", "", true},
		{"field-removed", "**.name", "Coop", true},
		{"field-removed", "**", "example.com/*/Coop", true},
		{"field-removed", "spec.*", "", false},
		{"field-removed", "", "", false},
		{"field-removed", "**", "Barn", false},
		{"type-changed", "**", "", false},
	} {
		findings := []diff.Finding{finding}
		diff.Accept(findings, []diff.Acceptance{{Rule: c.rule, Path: c.path, Kind: c.kind, Reason: "Agreed."}})
		if diff.FailOnAny.ReachedBy(findings) == c.covers {
			t.Errorf("%+v: accepted is %q", c, findings[0].Accepted)
		}
	}
}

func TestLevels(t *testing.T) {
	for level, want := range map[diff.Level]int{diff.FailOnNone: 0, diff.FailOnBreaking: 1, diff.FailOnRisky: 2, diff.FailOnAny: 4} {
		for i, severity := range []diff.Severity{diff.Breaking, diff.Risky, diff.Safe, diff.Cosmetic} {
			if got := level.ReachedBy([]diff.Finding{{Severity: severity}}); got != (i < want) {
				t.Errorf("%s reaches %s: %t", severity, level, got)
			}
		}
	}
}
