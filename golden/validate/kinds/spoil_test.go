package kinds_test

import (
	"fmt"
	"math/rand"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
)

// A spoiler makes random edits to CRDs, from testdata/edits.yaml.
type spoiler struct {
	random *rand.Rand
	edits  object
}

func newSpoiler(t testing.TB, seed int) spoiler {
	return spoiler{rand.New(rand.NewSource(int64(seed))), readObjects(t, "testdata/edits.yaml")[0]}
}

// A target is an object inside a CRD, with the section of the edits that suits it.
type target struct {
	sort, path string
	object     object
}

// spoil gives a copy of a CRD with so many edits, and says what they were.
func (s spoiler) spoil(crd object, count int) (object, string) {
	crd, changes := runtime.DeepCopyJSON(crd), ""
	for range count {
		at := pick(s.random, targets("", "", crd))
		values := s.edits[at.sort].(object)
		key := pick(s.random, keys(values))
		// Defaults and rules have the most to go wrong.
		if at.sort == "schema" && s.random.Intn(3) == 0 {
			key = pick(s.random, []string{"default", "x-kubernetes-validations"})
		}
		if at.object[key] = runtime.DeepCopyJSONValue(pick(s.random, values[key].([]any))); at.object[key] == nil {
			delete(at.object, key)
		}
		changes += fmt.Sprintf("\n\t%s.%s = %#v", at.path, key, at.object[key])
	}
	return crd, changes
}

// sortUnder gives the sort of the object, or of the items, under a key of each sort of object.
var sortUnder = map[[2]string]string{
	{"", "metadata"}: "metadata", {"", "spec"}: "spec", {"spec", "names"}: "names", {"spec", "versions"}: "version",
	{"spec", "conversion"}: "conversion", {"conversion", "webhook"}: "webhook", {"webhook", "clientConfig"}: "clientConfig", {"clientConfig", "service"}: "service",
	{"version", "schema"}: "schemas", {"schema", "properties"}: "schemas", {"schema", "additionalProperties"}: "schema", {"schema", "items"}: "schema",
	{"schema", "x-kubernetes-validations"}: "rule",
}

func targets(sort, path string, o object) []target {
	var all []target
	if sort != "" && sort != "schemas" {
		all = append(all, target{sort, path, o})
	}
	for _, key := range keys(o) {
		inner := sortUnder[[2]string{sort, key}]
		if sort == "schemas" {
			inner = "schema"
		}
		if child, ok := o[key].(object); ok && inner != "" {
			all = append(all, targets(inner, path+"."+key, child)...)
		} else if items, ok := o[key].([]any); ok && (inner == "version" || inner == "rule") {
			for i, item := range items {
				all = append(all, targets(inner, fmt.Sprintf("%s.%s[%d]", path, key, i), item.(object))...)
			}
		}
	}
	return all
}

// sampleDefinitions gives the good CRD as it is, with its first version alone, and with that version twice.
func sampleDefinitions(t testing.TB) []object {
	crd := readObjects(t, "testdata/crd.yaml")[0]
	single, twins := runtime.DeepCopyJSON(crd), runtime.DeepCopyJSON(crd)
	first := single["spec"].(object)["versions"].([]any)[:1]
	single["spec"].(object)["versions"] = first
	twin := runtime.DeepCopyJSON(first[0].(object))
	twin["name"], twin["storage"] = "v2", false
	twins["spec"].(object)["versions"].([]any)[1] = twin
	// With these, any edit to one twin's schema would be refused.
	for _, version := range twins["spec"].(object)["versions"].([]any) {
		delete(version.(object), "selectableFields")
	}
	return []object{crd, single, twins}
}
