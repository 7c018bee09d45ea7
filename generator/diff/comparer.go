package diff

import (
	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// A comparer gathers the findings of one job.
type comparer struct {
	// subject holds the fields that the next findings share.
	subject  Finding
	findings []Finding
	digests  shape.Digests
	// acrossVersions is set when two versions of one release are compared, whose apiVersion differs by design.
	acrossVersions bool
	// releases holds all the versions of the kind that is compared.
	releases pair[resource]
	// visited holds the pairs of named schemas that were entered from the current root, which ends recursion.
	visited map[pair[*model.Schema]]bool
	// links is nil unless the job compares a document, whose named schemas are compared once each, as roots.
	links *links
	searches
}

func newComparer() *comparer { return &comparer{digests: shape.Digests{}, searches: newSearches()} }

// about makes a version of a kind, or with none the kind as a whole, the subject of the next findings.
func (c *comparer) about(k *model.Kind, version string) *comparer {
	c.subject = Finding{Group: k.Group, Version: version, Kind: k.Name, Pos: k.Pos}
	if version == "" {
		c.subject.Pos = k.DefinitionPos
	}
	return c
}

// add records a finding. The result is valid until the next one is added.
func (c *comparer) add(rule Rule, before, after any, message string) *Finding {
	f := c.subject
	f.Rule, f.Severity, f.Old, f.New, f.Message = rule.ID, rule.Severity, before, after, message
	c.findings = append(c.findings, f)
	return &c.findings[len(c.findings)-1]
}

// transition words the change of one value, which is nil on a side that has none.
func transition(what string, before, after any) string {
	switch {
	case before == nil:
		return what + " " + value.Brief(after) + " added"
	case after == nil:
		return what + " " + value.Brief(before) + " removed"
	}
	return what + " changed from " + value.Brief(before) + " to " + value.Brief(after)
}

// orNil turns a zero value into nil, which is how a finding says that a side has none.
func orNil[T comparable](v T) any {
	if v == *new(T) {
		return nil
	}
	return v
}
