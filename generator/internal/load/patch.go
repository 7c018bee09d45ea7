package load

import (
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/crd"
	"github.com/crdbind/crdbind/generator/internal/document"
)

// A patch is part of a CRD, such as kubebuilder keeps beside the whole one for kustomize to merge.
type patch struct {
	name string
	pos  diag.Position
	// errors are what is wrong with it as a CRD.
	errors []diag.Diagnostic
}

func isPatch(root document.Node) bool {
	return root.Get("kind").String() == "CustomResourceDefinition" && !root.Get("spec", "group").Exists() && !root.Get("spec", "names").Exists()
}

// skippedPatches warns of each patch whose CRD is there. Any other may be a CRD that was cut short, and is refused.
func skippedPatches(patches []patch, definitions []crd.Definition) []diag.Diagnostic {
	whole := map[string]bool{}
	for _, definition := range definitions {
		for _, version := range definition.Versions {
			whole[version.Kind.Plural+"."+version.Kind.Group] = true
		}
	}
	var diagnostics []diag.Diagnostic
	for _, p := range patches {
		if whole[p.name] {
			diagnostics = append(diagnostics, diag.Warnf(p.pos, "patch-skipped", "",
				"this patch of %s is not applied; pipe in `kustomize build` if it matters, or name only the folder of the whole CRDs", p.name))
		} else {
			diagnostics = append(diagnostics, p.errors...)
		}
	}
	return diagnostics
}
