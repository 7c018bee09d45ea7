package definition

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

var storedPath = field.NewPath("status", "storedVersions")

func (d *definition) version(name string) *model.Kind {
	if i := slices.IndexFunc(d.versions, func(k *model.Kind) bool { return k.Version == name }); i >= 0 {
		return d.versions[i]
	}
	return nil
}

func (d *definition) storageVersions() []string {
	var names []string
	for _, k := range d.versions {
		if k.Storage {
			names = append(names, k.Version)
		}
	}
	return names
}

// everStored lists the versions in which a cluster with this CRD may hold objects.
func (d *definition) everStored() []string {
	if d == nil {
		return nil
	}
	stored := slices.Clone(d.storedVersions)
	if storage := d.storageVersions(); len(storage) > 0 && !slices.Contains(stored, storage[0]) {
		stored = append(stored, storage[0])
	}
	return stored
}

func (c *checker) versionList() {
	for i, k := range c.versions {
		at := versionsPath.Index(i)
		if !c.name(at.Child("name"), k.Version, formats.Label1035) && i == 0 && k.Version != "" {
			c.respell(at.Child("name"), "spec.version", func() { c.name(at.Child("name"), k.Version, formats.Label1035) })
		}
		if c.version(k.Version) != k {
			c.Errors = append(c.Errors, field.Error{Path: versionsPath.String(), At: at.Child("name"), Type: field.Invalid,
				Message: "has the version " + field.Describe(k.Version) + " twice"})
		}
		c.deprecation(k, at.Child("deprecationWarning"))
	}
	storage := c.storageVersions()
	if len(storage) == 1 {
		return
	}
	c.Addf(versionsPath, field.Invalid, "exactly one version must have storage: true, and %d do", len(storage))
	// The server has by then made status.storedVersions from the first storage version, and refuses that too.
	stored := append(c.old.everStored(), storage[:min(1, len(storage))]...)
	if len(stored) == 0 || slices.ContainsFunc(storage, func(name string) bool { return !slices.Contains(stored, name) }) {
		c.respell(versionsPath, storedPath.String(), func() { c.Addf(versionsPath, field.Invalid, "cannot be filled in without exactly one storage version") })
	}
}

func droppedVersions(old, d *definition) field.Errors {
	var errs field.Errors
	for i, name := range old.everStored() {
		if d.version(name) == nil {
			errs = append(errs, field.Error{Path: storedPath.Index(i).String(), At: versionsPath, Type: field.Invalid,
				Message: "objects may be stored as " + name + ", so that version must stay until they are migrated and it is taken out of status.storedVersions"})
		}
	}
	return errs
}

func (c *checker) deprecation(k *model.Kind, at *field.Path) {
	const longest = 256
	switch warning := k.DeprecationWarning; {
	case warning == "":
	case !k.Deprecated:
		c.Addf(at, field.Invalid, "needs deprecated: true")
	case warning == emptyText || len(warning) > longest:
		c.Addf(at, field.Invalid, "must have from 1 to %d bytes", longest)
	case strings.ContainsFunc(warning, func(r rune) bool { return !unicode.IsPrint(r) }):
		c.Addf(at, field.Invalid, "must be one line of printable characters")
	}
}

// versionSettings checks what each version may set for itself.
func (c *checker) versionSettings() {
	for i, k := range c.versions {
		if k.Schema == nil && (c.refuses(missingSchema) || k.Served && !c.preservesUnknown) {
			c.Addf(versionsPath.Index(i).Child("schema", "openAPIV3Schema"), field.Required, "is required")
		}
	}
	oneSchema := c.allAlike(func(a, b *model.Kind) bool { return sameSchema(a.Schema, b.Schema) })
	c.eachSetting("schema", "spec.validation", oneSchema, func(k *model.Kind, at *field.Path) {
		hasStatus := k.StatusSubresource || oneSchema && slices.ContainsFunc(c.versions, func(k *model.Kind) bool { return k.StatusSubresource })
		if k.Schema != nil {
			c.rootSchema(k, at.Child("openAPIV3Schema"), hasStatus)
		}
	})
	c.eachSetting("subresources", "spec.subresources", c.allAlike(sameSubresources), c.scale)
	c.eachSetting("additionalPrinterColumns", "spec.additionalPrinterColumns", c.allAlike(sameColumns), c.columns)
	oneSelection := c.allAlike(func(a, b *model.Kind) bool { return slices.Equal(a.SelectableFields, b.SelectableFields) })
	c.eachSetting("selectableFields", "spec.selectableFields", oneSelection, func(k *model.Kind, at *field.Path) {
		switch {
		case len(k.SelectableFields) == 0:
		case k.Schema == nil:
			c.Addf(at, field.Invalid, "needs a schema")
		case oneSchema && !oneSelection:
			c.Addf(at, field.Invalid, "must be the same in every version, since the schema is")
		case oneSelection && !oneSchema:
			c.Addf(at, field.Invalid, "cannot be the same in every version unless the schema is too; the server finds no schema for them")
		default:
			c.selectableFields(k, at)
		}
	})
}

func (c *checker) allAlike(same func(a, b *model.Kind) bool) bool {
	return len(c.versions) > 0 && !slices.ContainsFunc(c.versions[1:], func(k *model.Kind) bool { return !same(c.versions[0], k) })
}

// eachSetting checks one key of every version. The server moves a setting that is alike in all to a shared path.
func (c *checker) eachSetting(key, sharedPath string, alike bool, check func(k *model.Kind, at *field.Path)) {
	for i, k := range c.versions {
		at := versionsPath.Index(i).Child(key)
		if alike {
			c.respell(at, sharedPath, func() { check(k, at) })
			return
		}
		check(k, at)
	}
}

func (c *checker) preserveUnknownFields() {
	if !c.preservesUnknown {
		return
	}
	at := specPath.Child("preserveUnknownFields")
	if c.old == nil || !c.old.preservesUnknown {
		c.Addf(at, field.Invalid, "cannot be true; put %s: true in the schema instead", preserveKey)
	} else if slices.ContainsFunc(c.versions, func(k *model.Kind) bool { return anyPart(k.Schema, hasDefault) }) {
		c.Addf(at, field.Invalid, "cannot be true when a schema has a default")
	}
}
