package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
	"github.com/crdbind/crdbind/golden/internal/judge"
)

type impact struct {
	Effect   string
	Findings []int
	Reasons  []reason
}

type reason struct{ Path, Message, SparedUntil string }

func impacts(t *testing.T, before, after, objects string) ([]finding, []impact) {
	t.Helper()
	result := run(t, "--format", "json", "--fail-on", "none", "--objects", objects, before, after)
	if result.Code != 0 {
		t.Fatalf("exit %d: %s", result.Code, result.Stderr)
	}
	var report struct {
		Findings []finding
		Objects  []impact
	}
	harness.Must(t, json.Unmarshal([]byte(result.Stdout), &report))
	return report.Findings, report.Objects
}

// A judgedObject has the effect that the judge finds.
type judgedObject struct {
	object
	effect string
	// spared is set for a refused object whose stored copy can still be updated.
	spared bool
}

// judgeObject asks about whole creates. A create drops the status, so an object whose status alone the new release
// refuses is made a live one, and a status that the old release refuses is taken out.
func judgeObject(o object, was, is *judge.Server) judgedObject {
	if !was.Answer(o, nil).Accept {
		return judgedObject{object: o, effect: "invalid"}
	}
	before := was.Create(o)
	if !before.Accept {
		o = maps.Clone(o)
		delete(o, "status")
		before = was.Create(o)
	}
	if is == nil {
		return judgedObject{object: o, effect: "refused"}
	}
	switch after, stored := is.Create(o), before.Stored.(object); {
	case len(is.Answer(o, nil).Errors) > 0:
		return judgedObject{o, "refused", stored["metadata"].(object)["name"] != nil && len(is.Answer(stored, stored).Errors) == 0}
	case !after.Accept:
		return judgedObject{object: withDefaults(object{"metadata": object{"name": "live", "resourceVersion": "1"}}, maps.Clone(o)), effect: "refused"}
	case losesWritten(o, stored, after.Stored):
		return judgedObject{object: o, effect: "pruned"}
	case !reflect.DeepEqual(stored, after.Stored):
		return judgedObject{object: o, effect: "changed"}
	}
	return judgedObject{object: o, effect: "none"}
}

// losesWritten reports whether a key that was written and stored is no longer stored.
func losesWritten(written, before, after any) bool {
	for i, item := range list(written) {
		if losesWritten(item, list(before)[i], list(after)[i]) {
			return true
		}
	}
	members, _ := written.(object)
	for key, member := range members {
		was, stored := before.(object)[key]
		if is, kept := after.(object)[key]; stored && (!kept || losesWritten(member, was, is)) {
			return true
		}
	}
	return false
}

// checkEffects holds each object's effect to the judge's, and counts the effects.
func checkEffects(t *testing.T, oldPath, newPath string, objects []judgedObject, counts map[string]int) {
	t.Helper()
	var stream strings.Builder
	for _, o := range objects {
		stream.WriteString("---\n" + encode(t, o.object) + "\n")
	}
	file := filepath.Join(t.TempDir(), "objects.yaml")
	harness.WriteFile(t, file, stream.String())
	found, got := impacts(t, oldPath, newPath, file)
	if len(got) != len(objects) {
		t.Fatalf("%d impacts for %d objects", len(got), len(objects))
	}
	for i, o := range objects {
		about := fmt.Sprintf("%.1000s for %.1000s", fmt.Sprint(got[i]), encode(t, o.object))
		alarmed := slices.ContainsFunc(got[i].Findings, func(index int) bool { return found[index].alarming() })
		spared := slices.ContainsFunc(got[i].Reasons, func(r reason) bool { return r.SparedUntil != "" })
		switch counts[o.effect]++; {
		case got[i].Effect != o.effect:
			t.Errorf("want %s, got %s", o.effect, about)
		case (o.effect == "refused" || o.effect == "pruned") && !alarmed, o.effect == "changed" && len(got[i].Findings) == 0:
			t.Errorf("no finding explains %s", about)
		case o.spared && !spared:
			t.Errorf("ratcheting spares %s", about)
		case o.spared:
			counts["spared"]++
		}
	}
}
