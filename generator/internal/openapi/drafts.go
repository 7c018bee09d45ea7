package openapi

import (
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
)

// A draft is the dialect of JSON Schema that gives a schema's keywords their meaning.
type draft int

const (
	// beforeOpenAPI31 is that of Swagger and OpenAPI 3.0. No keyword is refused in it, as authors use later ones and
	// have no way to name a draft.
	beforeOpenAPI31 draft = iota
	draft4                // and earlier
	draft6
	draft7
	draft2019
	draft2020 // and a schema that names no draft
)

func (d draft) String() string {
	return [...]string{"as OpenAPI has it", "draft 4", "draft 6", "draft 7", "2019-09", "2020-12"}[d]
}

// firstDrafts gives the draft that brought each keyword, for those that affect validity and came after draft 4.
var firstDrafts = map[string]draft{
	"const": draft6, "contains": draft6, "propertyNames": draft6,
	"if": draft7, "then": draft7, "else": draft7,
	"dependentRequired": draft2019, "dependentSchemas": draft2019, "minContains": draft2019, "maxContains": draft2019,
	"unevaluatedItems": draft2019, "unevaluatedProperties": draft2019, "$recursiveRef": draft2019,
	"prefixItems": draft2020, "$dynamicRef": draft2020,
}

// lacks reports whether a keyword belongs to a later draft.
func (d draft) lacks(keyword string) bool {
	return d != beforeOpenAPI31 && d != draft2020 && d < firstDrafts[keyword]
}

// ignoresRefSiblings reports whether the keywords beside a $ref have no effect on validity.
func (d draft) ignoresRefSiblings() bool { return d < draft2019 }

// idKeyword gives the keyword that sets a schema's URI, or "".
func (d draft) idKeyword() string {
	switch d {
	case beforeOpenAPI31:
		return ""
	case draft4:
		return "id"
	}
	return "$id"
}

// within gives the draft of a schema that stands where d holds: the one that it names, if any.
func (d draft) within(schema document.Node) draft {
	if named, ok := draftNamed(schema.Get("$schema").String()); ok && d != beforeOpenAPI31 {
		return named
	}
	return d
}

// defaultDraft gives the draft of a document's schemas.
func defaultDraft(f format, root document.Node) draft {
	key := "$schema"
	switch f {
	case swagger2, openAPI30:
		return beforeOpenAPI31
	case openAPI31:
		key = "jsonSchemaDialect"
	}
	named, _ := draftNamed(root.Get(key).String())
	return named
}

// draftNamed gives the draft with the URI of a meta-schema, or else the newest.
func draftNamed(uri string) (draft, bool) {
	switch {
	case !strings.Contains(uri, "//json-schema.org/"):
		return draft2020, false
	case strings.Contains(uri, "/2019-09"):
		return draft2019, true
	case strings.Contains(uri, "/draft-07"):
		return draft7, true
	case strings.Contains(uri, "/draft-06"):
		return draft6, true
	case strings.Contains(uri, "/draft-0"):
		return draft4, true
	}
	return draft2020, true
}
