package cue

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// command runs cue in the output's module.
func (o *output) command(t *testing.T, args ...string) harness.Result {
	t.Helper()
	cmd := exec.Command(harness.CUE(t), args...)
	cmd.Dir = o.dir
	return harness.Try(t, cmd)
}

func TestVetShowsARulesMessage(t *testing.T) {
	fixture := func(file string) string { return harness.Repo("fixtures", "cases", "cel-rules-and-list-types", file) }
	o := generate(t, "vet", fixture("input.yaml"))
	if result := o.command(t, "vet", "-d", "#Roster", "./example.com/v1", fixture("valid.yaml")); result.Code != 0 {
		t.Error(result.Stderr)
	}
	result := o.command(t, "vet", "-d", "#Roster", "./example.com/v1", fixture("invalid.yaml"))
	if result.Code == 0 || !strings.Contains(result.Stderr, `spec."least must not exceed most"`) {
		t.Errorf("exit %d\n%s", result.Code, result.Stderr)
	}
}

// Each way of building an object leaves it breaking a rule at some step, and valid in the end.
func TestObjectsCanBeBuiltUp(t *testing.T) {
	o := generate(t, "built-up", filepath.Join("testdata", "ferry.yaml"))
	harness.WriteFile(t, filepath.Join(o.dir, "app", "app.cue"), `package app

import "example.com/gen/example.com/v1"

_bare:     v1.#Ferry & {spec: {}}
_open:     v1.#Ferry & {spec: {seats: int, quay: string, stops: [{name: string}, {name: string}]}}
_tooSmall: v1.#Ferry & {spec: {seats: *1 | int, quay: *"x1" | string}}
#Template: v1.#Ferry & {spec: pier: "north"}
#Wrapper: {
	v1.#Ferry
	_crowded: bool
	spec: {
		if _crowded {seats: 9}
		if _crowded {quay: "a"}
	}
}

filled:     _bare & {spec: {seats: 9, quay: "a"}}
narrowed:   _open & {spec: {seats: 9, quay: "a", stops: [{name: "a"}, {name: "b"}]}}
overridden: _tooSmall & {spec: {seats: 9, quay: "a"}}
templated:  #Template & {spec: {crew: 1, seats: crew * 3}}
wrapped:    #Wrapper & {_crowded: true}
looped: v1.#Ferry & {spec: {for key, value in {seats: 9, quay: "a"} {(key): value}}}
borrowed: v1.#Ferry & {spec: {seats: filled.spec.seats, quay: _tooSmall.kind}}
`)
	result := o.command(t, "export", "./app")
	if result.Code != 0 {
		t.Fatal(result.Stderr)
	}
	want := map[string]any{"apiVersion": "example.com/v1", "kind": "Ferry", "spec": map[string]any{"seats": 9.0, "crew": 2.0, "quay": "a"}}
	if diff := cmp.Diff(want, children(decode(t, []byte(result.Stdout)))["wrapped"]); diff != "" {
		t.Error(diff)
	}

	harness.WriteFile(t, filepath.Join(o.dir, "app", "unfinished.cue"), "package app\n\nbare: _bare\nopen: _open\ntooSmall: _tooSmall\n")
	if result := o.command(t, "vet", "-c=false", "./app"); result.Code != 0 {
		t.Error(result.Stderr)
	}
	result = o.command(t, "vet", "-c", "./app")
	for _, message := range []string{
		`bare.spec.seats: field is required`, `bare.spec."set exactly one of quay, pier"`,
		`tooSmall.spec."the crew needs seats"`, `tooSmall.spec."quay: no x"`,
	} {
		if !strings.Contains(result.Stderr, message) {
			t.Errorf("want %s in:\n%s", message, result.Stderr)
		}
	}
}

func TestOtherRulesStayInView(t *testing.T) {
	o := generate(t, "attributes", filepath.Join("testdata", "ferry.yaml"))
	content := harness.ReadFile(t, filepath.Join(o.dir, "example.com", "v1", "ferry.cue"))
	for _, attribute := range []string{`@cel(path="[]", rule="isSemver(self)", message="not a version")`, `@celOnUpdate(rule="self.seats >= oldSelf.seats")`,
		"// Rule (update-only, not checked here): self.seats >= oldSelf.seats"} {
		if !strings.Contains(content, attribute) {
			t.Errorf("want %s in:\n%s", attribute, content)
		}
	}
	if len(o.warned("cel-not-enforced")) != 1 || strings.Count(o.warnings, "warning[") != 1 || !strings.Contains(o.warnings, "spec.firmware[]") {
		t.Errorf("want a warning for the rule that a create runs, and no other:\n%s", o.warnings)
	}
}
