package source

import (
	"slices"
	"strings"
	"testing"
)

func TestNewestTag(t *testing.T) {
	tags := strings.Fields("v1.9.0 v1.10.0 1.11.0 v2.0.0-rc.1 v2.0.0-rc.2 api/v0.3.0 api/v0.4.0 chart-9.0.0 nightly r2024.05.1 r2024.10.1 next-1.0.0-rc.1")
	for current, want := range map[string]string{
		"": "1.11.0", "v1.9.0": "1.11.0", "v1.9.0-rc.1": "1.11.0", "v2.0.0-rc.1": "v2.0.0-rc.2", "v3.0.0": "v3.0.0",
		"api/v0.3.0": "api/v0.4.0", "r2024.05.1": "r2024.10.1", "next-0.9.0": "next-0.9.0",
	} {
		if got := newestTag(tags, current); got != want {
			t.Errorf("after %q comes %q, want %q", current, got, want)
		}
	}
}

func TestTagsAreOrderedAsPeopleMeanThem(t *testing.T) {
	// Each row is the current tag, the one to move to, and others.
	for _, row := range []string{
		"v1.2.0 v1.3.0 v1.3 v1", "v1.2 v1.3", "0.9.0 v1.0.0", "v1.2.0 v1.3.0 1.3.0", "1.2.0 1.3.0 v1.3.0",
		"v1.0.0-rc9 v1.0.0-rc10 v1.0.0-rc2 v1.0.0-beta11", "v1.0.0-rc10 v1.0.0-rc10 v1.0.0-rc9", "v1.0-rc.09 v1.0-rc.10",
		"v1.30.1+k3s1 v1.30.1+k3s10 v1.30.1+k3s2 v1.30.1+rke2r1", "v1.30.1+k3s2 v1.30.2+k3s1 v1.30.2 v1.30.3-rc1+k3s1",
		"v1.0.0 v1.0.0 v1.0.0+build2", "v1.0.0-rc0a v1.0.0-rc1a",
	} {
		tags := strings.Fields(row)
		if got := newestTag(slices.Sorted(slices.Values(tags)), tags[0]); got != tags[1] {
			t.Errorf("%s: moved to %s", row, got)
		}
	}
}

func TestAURLFollowsTheSpellingOfItsTag(t *testing.T) {
	const base = "https://h.example/o/r/releases/download/"
	for _, test := range [][3]string{
		{"0.9.0/a-0.9.0.yaml", "v1.0.0", "v1.0.0/a-1.0.0.yaml"},
		{"v0.9.0/a-v0.9.0.yaml", "1.0.0", "1.0.0/a-1.0.0.yaml"},
		{"v1.30.1%2Bk3s1/a.yaml", "v1.30.1+k3s2", "v1.30.1%2Bk3s2/a.yaml"},
		{"v1.30.1+k3s1/a.yaml", "v1.30.1+k3s2", "v1.30.1+k3s2/a.yaml"},
	} {
		if got, err := mustParse(t, base+test[0]).atTag(test[1]); err != nil || got.Text() != base+test[2] || got.Version() != test[1] {
			t.Errorf("%s at %s gives %s, %v", test[0], test[1], got.Text(), err)
		}
	}
}

func TestAt(t *testing.T) {
	for text, want := range map[string]string{
		"https://1.2.3.example/v1.2.3/a-1.2.3-core.yaml":         "https://1.2.3.example/v2.0.0/a-2.0.0-core.yaml",
		"https://u:1.2.3@h.example/1.2.3-rc.1.zip//a-1.2.3-rc.1": "https://u:1.2.3@h.example/2.0.0.zip//a-2.0.0",
		"https://h.example/a.yaml?ref=v1.2.3":                    "https://h.example/a.yaml?ref=v2.0.0",
		"git:https://h.example/r//crd":                           "git:https://h.example/r//crd@v2.0.0",
		"oci://h.example/c:1.2.3#set=a=b":                        "oci://h.example/c@v2.0.0#set=a=b",
	} {
		before := mustParse(t, text)
		if after, err := before.At("v2.0.0"); err != nil || after.Text() != want || after.Identity() != before.Identity() {
			t.Errorf("%s gives %s, %v; want %s", text, after.Text(), err, want)
		}
	}
	for _, text := range []string{"crds", "cluster:", "https://h.example/a.yaml"} {
		if _, err := mustParse(t, text).At("v2.0.0"); err == nil {
			t.Errorf("%s took a version", text)
		}
	}
}

func TestForgeOf(t *testing.T) {
	const repository = "https://github.com/o/archive"
	for _, location := range []string{
		repository + "/releases/download/op%2Fv1.2.3/a.yaml", repository + "/archive/refs/tags/op/v1.2.3.zip", repository + "/archive/op/v1.2.3.zip",
		repository + "/raw/op/v1.2.3/archive/a.yaml", repository + "/-/archive/op/v1.2.3/a.tar.gz", repository + "/-/releases/op%2Fv1.2.3/downloads/a",
		"https://raw.githubusercontent.com/o/archive/op/v1.2.3/a.yaml", "https://raw.githubusercontent.com/o/archive/refs/tags/op/v1.2.3/a.yaml",
	} {
		if remote, tag := mustParse(t, location).forge(); remote != repository || tag != "op/v1.2.3" {
			t.Errorf("%s gives %s and %s", location, remote, tag)
		}
	}
	if remote, _ := mustParse(t, "https://h.example/archive/1.2.3/a.yaml").forge(); remote != "" {
		t.Errorf("a plain site is taken for the repository %s", remote)
	}
}
