package goapi

import (
	"fmt"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	read := func(text string) *Package {
		return Read([][]byte{[]byte("package p\nimport (corev1 \"k8s.io/api/core/v1\"; other \"k8s.io/api/core/v1\")\n" + text)})
	}
	for _, c := range []struct{ name, old, new, want string }{
		{"fields", "type A struct{ X int32; Y, Z, z string }", "type A struct{ X *int32; Y, W string }", "A.W:  → string; A.X: int32 → *int32; A.Z: string → "},
		{"a type goes with its members", "type A struct{ X bool }\nfunc (a *A) Set(x, y bool) {}", "", "A: struct → ; A.Set: func(bool, bool) → ; A.X: bool → "},
		{"constants", "type E string\nconst (A E = \"a\"; B E = \"b\")", "type E string\nconst A E = \"A\"", `A: E = "a" → E = "A"; B: E = "b" → `},
		{"a merge keeps the uses", "type A struct{ X int }\ntype B struct{ X int }\ntype C struct{ B []B }", "type A struct{ X int }\ntype B = A\ntype C struct{ B []A }", "B: struct → A"},
		{"the name of an import", "type A struct{ X corev1.Volume }", "type A struct{ X other.Volume }", ""},
		{"a reused type stays", "type V = corev1.Volume", "type V = other.Volume", ""},
		{
			"a type becomes Kubernetes' own",
			"type H struct{ IP *string; Hostnames []string; Gone bool }\nfunc (in *H) DeepCopy() *H\ntype P struct{ H *H }",
			"type H = corev1.HostAlias\ntype P struct{ H *corev1.HostAlias }",
			"H: struct → corev1.HostAlias; H.Gone: bool → ; H.IP: *string → string",
		},
		{"a promoted field", "type V struct{ NFS *corev1.NFSVolumeSource }", "type V = corev1.Volume", "V: struct → corev1.Volume"},
		{
			"a type ceases to be Kubernetes' own", "type O = corev1.PodOS", "type O struct{ Name string }",
			"O: corev1.PodOS → struct; O.DeepCopy: func() *corev1.PodOS → ; O.DeepCopyInto: func(*corev1.PodOS) → ; O.Name: corev1.OSName → string",
		},
		{"a damaged file", "type A = B\ntype B = A\ntype C struct{ *C }\n<<<<<<< HEAD", "type A = B\ntype B = A\ntype C struct{ *C }", ""},
	} {
		var got []string
		for _, change := range Compare(read(c.old), read(c.new), 37) {
			got = append(got, fmt.Sprintf("%s: %s → %s", change.Name, change.Old, change.New))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, strings.Join(got, "; "), c.want)
		}
	}
}
