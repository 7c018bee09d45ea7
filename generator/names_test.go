package generator_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/model"
)

// crd gives a CRD whose spec has the given properties, in flow style.
func crd(kind, properties string) string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Namespaced
  names: {kind: %s, plural: %ss}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s}}}}}}
`, kind, strings.ToLower(kind), properties)
}

func object(properties string) string { return "{type: object, properties: {" + properties + "}}" }

func described(description string) string {
	return object("key: {type: string, description: " + description + "}")
}

func loadText(t testing.TB, text string) *model.Model {
	t.Helper()
	m, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// share names a model, and checks that its own names would change nothing in a second run.
func share(t *testing.T, text string, earlier generator.Names) *generator.Output {
	t.Helper()
	m := loadText(t, text)
	out, _, err := generator.Generate(m, nil, generator.GenerateOptions{Names: earlier})
	if err != nil {
		t.Fatal(err)
	}
	again, _, err := generator.Generate(m, nil, generator.GenerateOptions{Names: out.Names})
	if err != nil || !reflect.DeepEqual(again.Names, out.Names) || !reflect.DeepEqual(again.Model, out.Model) {
		t.Errorf("a second run changed the names from %v to %v (%v)", out.Names, again.Names, err)
	}
	return out
}

// namesAt gives the name and aliases of the type at "Kind.property.property[]".
func namesAt(out *generator.Output, path string) string {
	steps := strings.Split(strings.ReplaceAll(path, "[]", ".[]"), ".")
	kinds := out.Model.Packages[0].Kinds
	s := kinds[slices.IndexFunc(kinds, func(k *model.Kind) bool { return k.Name == steps[0] })].Schema.Property("spec")
	for _, step := range steps[1:] {
		if step == "[]" {
			s = s.Resolved().Items
		} else {
			s = s.Property(step)
		}
	}
	if s.Ref == nil {
		return ""
	}
	return strings.Join(append([]string{s.Ref.Name}, s.Ref.Aliases...), " ")
}

func wantNames(t *testing.T, out *generator.Output, want map[string]string) {
	t.Helper()
	for path, names := range want {
		if got := namesAt(out, path); got != names {
			t.Errorf("%s is %q, want %q", path, got, names)
		}
	}
}

func TestSharingAndNaming(t *testing.T) {
	bare := object("key: {type: string}")
	var many []string
	for i := range 12 {
		many = append(many, fmt.Sprintf("f%d: {type: string}", i))
	}
	large := object(strings.Join(many, ", "))
	for name, test := range map[string]struct {
		input string
		want  map[string]string
	}{
		"equal descriptions share a type": {
			crd("Coop", "frontDoor: "+described("a")+", backDoor: "+described("a")),
			map[string]string{"Coop.frontDoor": "CoopDoor", "Coop.backDoor": "CoopDoor"},
		},
		"descriptions tell look-alikes apart": {
			crd("Coop", "frontDoor: "+described("a")+", backDoor: "+described("b")),
			map[string]string{"Coop.frontDoor": "CoopFrontDoor", "Coop.backDoor": "CoopBackDoor"},
		},
		"property names tell stripped look-alikes apart": {
			crd("Coop", "feedRef: "+bare+", waterRef: "+bare+", run: "+object("feedRef: "+bare)),
			map[string]string{"Coop.feedRef": "CoopFeedRef", "Coop.waterRef": "CoopWaterRef", "Coop.run.feedRef": "CoopFeedRef"},
		},
		"large stripped shapes are one": {
			crd("Coop", "dayShift: "+large+", nightShift: "+large),
			map[string]string{"Coop.dayShift": "CoopShift", "Coop.nightShift": "CoopShift"},
		},
		"a stripped copy joins its original": {
			crd("Coop", "door: "+bare+", run: "+object("door: "+described("a"))),
			map[string]string{"Coop.door": "CoopDoor", "Coop.run.door": "CoopDoor"},
		},
		"kinds share parts but not their spec": {
			crd("Coop", "feedHopper: "+bare) + crd("Barn", "feedHopper: "+bare),
			map[string]string{"Coop": "CoopSpec", "Barn": "BarnSpec", "Coop.feedHopper": "FeedHopper", "Barn.feedHopper": "FeedHopper"},
		},
		"items are singular, or named as their authors name them": {
			crd("Coop", "perches: {type: array, items: "+bare+"}, boxes: {type: array, items: {description: NestBox is a box., type: object}}"),
			map[string]string{"Coop.perches[]": "CoopPerch", "Coop.boxes[]": "NestBox"},
		},
		"twins are told apart by their punctuation": {
			crd("Coop", "drop_off: "+described("a")+", dropOff: "+described("b")),
			map[string]string{"Coop.dropOff": "CoopDropOff", "Coop.drop_off": "CoopDropUnderscoreOff"},
		},
		"names that targets derive stay free": {
			crd("Coop", "list: "+described("a")+", input: "+described("b")),
			map[string]string{"Coop.list": "CoopSpecList", "Coop.input": "CoopInputValue"},
		},
	} {
		t.Run(name, func(t *testing.T) { wantNames(t, share(t, test.input, nil), test.want) })
	}
}

func TestEarlierNamesAreKept(t *testing.T) {
	grown := object("key: {type: string, description: a}, lock: {type: boolean}")
	nested := func(description string) string { return object("latch: " + described(description)) }
	for name, test := range map[string]struct {
		old, new string
		want     map[string]string
	}{
		"a reworded description splits nothing": {
			"frontDoor: " + described("a") + ", backDoor: " + described("a"),
			"frontDoor: " + described("b") + ", backDoor: " + described("a"),
			map[string]string{"Coop.frontDoor": "CoopDoor", "Coop.backDoor": "CoopDoor"},
		},
		"a split leaves the name with most of its paths": {
			"backDoor: " + described("a") + ", frontDoor: " + described("a") + ", sideDoor: " + described("a"),
			"backDoor: " + grown + ", frontDoor: " + described("a") + ", sideDoor: " + described("a"),
			map[string]string{"Coop.backDoor": "CoopBackDoor", "Coop.frontDoor": "CoopDoor"},
		},
		"a merge leaves aliases, for the parts too": {
			"gate: " + nested("a") + ", hatch: " + nested("b"),
			"gate: " + nested("a") + ", hatch: " + nested("a"),
			map[string]string{"Coop.hatch": "CoopGate CoopHatch", "Coop.hatch.latch": "CoopGateLatch CoopHatchLatch"},
		},
		"a newcomer does not take a name": {
			"row: " + object("guard: "+described("a")),
			"row: " + object("guard: "+described("a")) + ", rowGuard: " + described("b"),
			map[string]string{"Coop.row.guard": "CoopRowGuard", "Coop.rowGuard": "RowGuard"},
		},
		"a name outlives its enum": {
			"roof: {type: string, enum: [tin, open]}", "roof: {type: string}",
			map[string]string{"Coop.roof": "CoopRoof"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantNames(t, share(t, crd("Coop", test.new), share(t, crd("Coop", test.old), nil).Names), test.want)
		})
	}
}

func TestOrderDoesNotMatter(t *testing.T) {
	a, b := "door: "+described("a"), "run: "+object("door: "+described("b"))
	one := share(t, crd("Coop", a+", "+b)+crd("Barn", b), nil)
	other := share(t, crd("Barn", b)+crd("Coop", b+", "+a), nil)
	if !reflect.DeepEqual(one.Names, other.Names) {
		t.Errorf("%v\nand %v", one.Names, other.Names)
	}
}
