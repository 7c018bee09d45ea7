package golang

import (
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
)

// A shape says how a Go type is built, and so how it is copied.
type shape int

const (
	plainShape      shape = iota // copied by assignment
	bytesShape                   // a slice of bytes
	structShape                  // a struct with DeepCopyInto
	collectionShape              // a named slice or map with DeepCopyInto
	boundShape                   // the user's own type, of which nothing is known
	pointerShape
	sliceShape
	mapShape
	nullableShape
)

// A goType is a type as fields spell it: a name, or a shape around an element.
type goType struct {
	shape            shape
	importPath, name string
	element          *goType
	// decl is set for a type that the package declares.
	decl *declaration
	// reused is the type of the model that a type of Kubernetes stands in for.
	reused *model.Type
	// isConfiguration is set for an apply configuration.
	isConfiguration bool
}

const (
	metaPackage     = "k8s.io/apimachinery/pkg/apis/meta/v1"
	runtimePackage  = "k8s.io/apimachinery/pkg/runtime"
	kubeJSONPackage = "k8s.io/apimachinery/pkg/util/json"
	jsonPackage     = "encoding/json"
	applyPackages   = "k8s.io/client-go/applyconfigurations/"
	schemaPackage   = "k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	rawJSON    = &goType{shape: bytesShape, importPath: jsonPackage, name: "RawMessage"}
	jsonNumber = &goType{importPath: jsonPackage, name: "Number"}
	objectMeta = &goType{shape: structShape, importPath: metaPackage, name: "ObjectMeta"}
)

func basic(name string) *goType { return &goType{name: name} }

func around(s shape, element *goType) *goType { return &goType{shape: s, element: element} }

func upstreamType(name string) *goType {
	t := &goType{shape: structShape, importPath: kubetypes.ImportPath(name), name: kubetypes.ShortName(name)}
	if name == kubetypes.IntOrString {
		t.shape = plainShape
	}
	return t
}

// orNil gives t if nil is one of its values, and else a pointer to it.
func (t *goType) orNil() *goType {
	switch t.shape {
	case bytesShape, collectionShape, pointerShape, sliceShape, mapShape:
		return t
	}
	return around(pointerShape, t)
}

// resolved looks through aliases.
func (t *goType) resolved() *goType {
	for t.decl != nil && t.decl.form == aliasForm {
		t = t.decl.underlying
	}
	return t
}

// pointee looks through a pointer.
func (t *goType) pointee() *goType {
	if t.shape == pointerShape {
		return t.element
	}
	return t
}

// underlying looks through the names of scalars, lists and maps.
func (t *goType) underlying() *goType {
	for t.decl != nil && t.decl.underlying != nil {
		t = t.decl.underlying
	}
	return t
}

// holdsAnyJSON reports whether the type keeps a null apart from an absent value by itself.
func (t *goType) holdsAnyJSON() bool { return t.resolved() == rawJSON }

// String spells a named type for a comment or a message.
func (t *goType) String() string {
	if t.importPath == "" {
		return t.name
	}
	return importName(t.importPath) + "." + t.name
}

var versionSuffix = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// importName names an import as Kubernetes' own code does: "corev1" for k8s.io/api/core/v1, and "corev1ac" for its
// apply configurations.
func importName(importPath string) string {
	if importPath == kubeJSONPackage {
		return "utiljson"
	}
	name := path.Base(importPath)
	if name[0] == 'v' && versionSuffix.MatchString(name) {
		name = path.Base(path.Dir(importPath)) + name
	}
	if name = lowerAlphanumeric(name); strings.HasPrefix(importPath, applyPackages) {
		name += "ac"
	}
	isTaken := jen.IsReservedWord(name) || slices.Contains([]string{"in", "out", "data", "plain", "init", "value", "values", "entries", "object"}, name)
	if isTaken || !token.IsIdentifier(name) {
		return "pkg" + name
	}
	return name
}

func lowerAlphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
}
