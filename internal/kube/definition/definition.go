// Package definition gives the API server's answer to the create or update of a CustomResourceDefinition.
//
// [Create] and [Update] read a CRD from JSON exactly as it is written, and [Refusals] takes one from a loaded model.
// Both hold it as a [model.Kind] for each version, so the checks are the same.
package definition

import (
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/meta"
)

// The apiVersion and kind of a CRD.
const (
	APIVersion = "apiextensions.k8s.io/v1"
	Kind       = "CustomResourceDefinition"
)

// A definition is one CRD.
type definition struct {
	// shared holds what the versions have in common: the group, names, scope and annotations.
	shared   model.Kind
	versions []*model.Kind
	metadata map[string]any
	// conversion is nil when the CRD states none.
	conversion       *conversion
	preservesUnknown bool
	// storedVersions is status.storedVersions, which only a CRD that came from a cluster has.
	storedVersions []string
	// loaded is set when the schemas come from a model, whose loader has respelt some keywords.
	loaded bool
}

// emptyText stands for "" under a key for which that differs from no value.
const emptyText = "(empty)"

var (
	specPath     = field.NewPath("spec")
	versionsPath = specPath.Child("versions")
	metadataRule = meta.Rules{Name: formats.Subdomain}
)

// Create judges a new CRD.
func Create(object map[string]any) field.Errors {
	d, errs := read(object)
	if errs.Has(field.BadRequest) {
		return errs.Sorted()
	}
	errs = append(errs, metadataRule.Create(d.metadata)...)
	if name, want := meta.NameOnCreate(d.metadata), d.shared.Plural+"."+d.shared.Group; name != "" && name != want {
		errs.Addf(field.NewPath("metadata", "name"), field.Invalid, "must be %q: the plural, a dot and the group", want)
	}
	return append(errs, check(nil, d)...).Sorted()
}

// Update judges a CRD that replaces an established one.
func Update(old, object map[string]any) field.Errors {
	d, errs := read(object)
	if errs.Has(field.BadRequest) {
		return errs.Sorted()
	}
	stored, _ := read(old)
	errs = append(errs, metadataRule.Update(stored.metadata, d.metadata)...)
	return slices.Concat(errs, check(stored, d), changedNames(stored, d), droppedVersions(stored, d)).Sorted()
}

// A checker gathers what is wrong with one CRD.
type checker struct {
	field.Errors
	*definition
	// old is nil for a create.
	old    *definition
	values admission.Checker
	// goodPatterns spares the parser the patterns that recur.
	goodPatterns map[string]bool
	// oldFaults holds the sorts of fault that old has. It is worked out when first needed.
	oldFaults map[lateFault]bool
	// faults holds those that this CRD has.
	faults map[lateFault]bool
}

func newChecker(old, d *definition) *checker {
	return &checker{definition: d, old: old, goodPatterns: map[string]bool{}, faults: map[lateFault]bool{}}
}

func check(old, d *definition) field.Errors {
	c := newChecker(old, d)
	c.names()
	c.approval()
	c.versionList()
	c.versionSettings()
	c.checkConversion()
	c.preserveUnknownFields()
	return c.Errors
}

// A lateFault is a sort of fault that early servers let in. An update may have it if the stored CRD does, anywhere.
type lateFault int

const (
	missingSchema lateFault = iota
	notStructural
	unknownType
	unprunedDefault
	granularSetItem
	looseListKey
)

// refuses reports whether a fault that was just found counts against this request.
func (c *checker) refuses(fault lateFault) bool {
	c.faults[fault] = true
	return !c.oldHas(fault)
}

func (c *checker) oldHas(fault lateFault) bool {
	if c.old != nil && c.oldFaults == nil {
		earlier := newChecker(nil, c.old)
		earlier.versionSettings()
		c.oldFaults = earlier.faults
		c.oldFaults[unprunedDefault] = slices.ContainsFunc(c.old.versions, func(k *model.Kind) bool { return anyPart(k.Schema, hasUnprunedDefault) })
	}
	return c.oldFaults[fault]
}

// respell runs checks, and gives their errors under a path the name that the server has for that path.
// The server still names some fields as v1beta1 did.
func (c *checker) respell(at *field.Path, serverPath string, checks func()) {
	first := len(c.Errors)
	checks()
	for i := first; i < len(c.Errors); i++ {
		if rest, under := strings.CutPrefix(c.Errors[i].Path, at.String()); under {
			c.Errors[i].Path = serverPath + rest
		}
	}
}
