// Package formats says which of the predicates in templates/zod/formats.ts checks a schema's format.
package formats

import (
	"strings"

	"github.com/crdbind/crdbind/generator/model"
)

// stringPredicates is keyed as the API server compares names: with their case, and without hyphens.
var stringPredicates = map[string]string{
	"bsonobjectid": "isObjectID",
	"byte":         "isBase64",
	"cidr":         "isCIDR",
	"creditcard":   "isCreditCard",
	"date":         "isDate",
	"datetime":     "isDateTime",
	"duration":     "isDuration",
	"email":        "isEmail",
	"hexcolor":     "isHexColor",
	"hostname":     "isHostname",
	"ipv4":         "isIPv4",
	"ipv6":         "isIPv6",
	"isbn":         "isISBN",
	"isbn10":       "isISBN10",
	"isbn13":       "isISBN13",
	"k8slongname":  "isLongName",
	"k8sshortname": "isShortName",
	"mac":          "isMAC",
	"rgbcolor":     "isRGBColor",
	"ssn":          "isSSN",
	"uri":          "isURI",
	"uuid":         "isUUID",
	"uuid3":        "isUUID3",
	"uuid4":        "isUUID4",
	"uuid5":        "isUUID5",
}

// Predicate names the function that checks the schema's format, or gives "" for a format that rules nothing out.
// The function takes a number if the schema's type is integer or number, and otherwise concerns only strings.
// In JSON Schema every format is a mere annotation.
func Predicate(s *model.Schema) string {
	s = s.Resolved()
	switch {
	case s.Dialect != model.Kubernetes:
		return ""
	case s.Type == model.String || s.Type == model.AnyType:
		return stringPredicates[strings.ReplaceAll(s.Format, "-", "")]
	case s.Type == model.Integer && s.Format == "int32":
		return "isInt32"
	case s.Type == model.Number && s.Format == "float":
		return "isFloat32"
	}
	return ""
}
