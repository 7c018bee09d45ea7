package kubetypes

import (
	_ "embed"
	"fmt"
	"path"
	"strings"
)

//go:embed apply.txt
var applyText string

// ApplyImportPath gives the package of client-go that has a type's apply configuration in a release, or "".
func ApplyImportPath(name string, release Release) string {
	var first, last Release
	_, releases, _ := strings.Cut(applyText, "\n"+name+" ")
	if _, err := fmt.Sscan(releases, &first, &last); err != nil || release < first || min(release, Newest) > last {
		return ""
	}
	parent, version := path.Split(ImportPath(name))
	return path.Join("k8s.io/client-go/applyconfigurations", path.Base(parent), version)
}
