package cdktf

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/words"
)

// No label of a group and no kind's folder starts with an underscore, so these meet neither.
const (
	runtimeFolder  = "_runtime"
	sharedFolder   = "_shared"
	manifestHelper = runtimeFolder + "/manifest.ts"
	validateHelper = runtimeFolder + "/validate.ts"
)

// A layout says where the files of one group and version go, and what its classes are called.
type layout struct {
	shared  string
	paths   map[*model.Kind]string
	classes map[*model.Kind]string
}

func newLayout(p *model.Package) layout {
	group, version := path.Split(p.Path)
	labels := strings.Split(path.Clean(group), ".")
	for i, label := range labels {
		labels[i] = filename.Folder{}.Claim(label)
	}
	slices.Reverse(labels)
	root, file := path.Join(labels...), filename.Folder{}.Claim(version)+".ts"

	l := layout{path.Join(root, sharedFolder, file), map[*model.Kind]string{}, map[*model.Kind]string{}}
	folders, taken := filename.Folder{}, typeNames(p)
	for _, k := range p.Kinds {
		name := k.Schema.Ref.Name
		l.paths[k] = path.Join(root, folders.Claim(words.Kebab(name)), file)
		class := capitals(group) + name + capitals(version)
		if !unicode.IsLetter(rune(class[0])) {
			class = "_" + class
		}
		for taken[class] || taken[class+"Config"] {
			class += "_"
		}
		l.classes[k] = class
	}
	return l
}

// fileOf gives the path of the file that declares a type.
func (l layout) fileOf(t *model.Type) string {
	if t.Owner == nil {
		return l.shared
	}
	return l.paths[t.Owner]
}

func typeNames(p *model.Package) map[string]bool {
	names := make(map[string]bool, len(p.Types))
	for _, t := range p.Types {
		names[t.Name] = true
		for _, alias := range t.Aliases {
			names[alias] = true
		}
	}
	return names
}

// capitals gives "K8sIo" for "k8s.io". It knows no initialisms, as the classes of the cdktf-crd package do not.
func capitals(name string) string {
	var b strings.Builder
	for _, word := range words.Split(name) {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}
