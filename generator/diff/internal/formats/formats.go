// Package formats checks strings against the formats that the API server knows.
package formats

import (
	"maps"
	"net"
	"net/mail"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crdbind/crdbind/generator/diff/internal/language"
)

// A Format is a named set of strings.
type Format struct {
	// Sample is a string of the format.
	Sample string
	valid  func(string) bool
	// doubtful, unless empty, matches the strings that valid refuses and the server may take.
	doubtful string
	// within lists the formats that take every string of this one.
	within []string
}

// Check reports whether the server takes text, and whether that is certain.
func (f *Format) Check(text string) (valid, certain bool) {
	valid = text == f.Sample || f.valid != nil && f.valid(text)
	return valid, valid || f.doubtful == "" || !matches(f.doubtful)(text)
}

// Within reports whether other takes every string of f.
func (f *Format) Within(other *Format) bool {
	return f == other || slices.ContainsFunc(f.within, func(name string) bool { return Keyword(name) == other })
}

// Keyword gives the format that a value of the format keyword asks for, or nil if the server ignores it.
func Keyword(name string) *Format { return keywords[strings.ReplaceAll(name, "-", "")] }

// Sample gives a string that the server and JSON Schema agree has a format, or "" if neither knows the format.
func Sample(name string) string {
	if format := Keyword(name); format != nil {
		return format.Sample
	}
	return jsonSchemaSamples[name]
}

var jsonSchemaSamples = map[string]string{
	"idn-email": "a@example.com", "idn-hostname": "example.com", "iri": "https://example.com", "iri-reference": "/a",
	"json-pointer": "/a", "regex": "a", "relative-json-pointer": "0/a", "time": "00:00:00Z", "uri-reference": "/a", "uri-template": "/a",
}

// Named gives a format of CEL's format library, or nil.
func Named(name string) *Format { return named[name] }

// Names lists what [Named] knows.
func Names() []string { return slices.Sorted(maps.Keys(named)) }

const (
	label       = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	subdomain   = label + `(\.` + label + `)*`
	labelValue  = `[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?`
	leadingZero = `(^|[.:/])0[0-9a-fA-F]`
	manyDigits  = `(\d\D*){9}`
)

// ObjectName is the pattern of an object's name.
const ObjectName = `^` + subdomain + `$`

var keywords = map[string]*Format{
	"bsonobjectid": {Sample: "507f1f77bcf86cd799439011", valid: matches(`^[0-9a-fA-F]{24}$`)},
	"byte":         {Sample: "aGk=", valid: matches(`^([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}(==|[A-Za-z0-9+/][A-Za-z0-9+/=])$`)},
	"cidr":         {Sample: "192.0.2.0/24", valid: isCIDR, doubtful: leadingZero},
	"creditcard":   {Sample: "4111111111111111", doubtful: manyDigits},
	"date":         {Sample: "2024-01-01", valid: parses(func(s string) (time.Time, error) { return time.Parse(time.DateOnly, s) })},
	"datetime":     {Sample: "2024-01-01T00:00:00Z", valid: isDateTime, doubtful: `^\d{4}-\d\d-\d\d[Tt]`},
	"duration":     {Sample: "1h", valid: parses(time.ParseDuration), doubtful: `\d\s*[A-Za-zµ]`},
	"email":        {Sample: "a@example.com", valid: parses(mail.ParseAddress)},
	"hexcolor":     {Sample: "#ffffff", valid: matches(`^#?([0-9a-fA-F]{3}){1,2}$`)},
	"hostname":     {Sample: "example.com", valid: upTo(63, `^([a-z0-9]+|(`+label+`\.)+[a-z]{2,})$`), doubtful: `^[^\s!"#%&'()*,/:;?@\[\\\]_{}]+$`},
	"ipv4":         {Sample: "192.0.2.1", valid: isIP("."), doubtful: leadingZero},
	"ipv6":         {Sample: "2001:db8::1", valid: isIP(":"), doubtful: leadingZero},
	"isbn":         {Sample: "0321751043", doubtful: manyDigits},
	"isbn10":       {Sample: "0321751043", doubtful: manyDigits, within: []string{"isbn"}},
	"isbn13":       {Sample: "9780321751041", doubtful: manyDigits, within: []string{"isbn"}},
	"k8slongname":  {Sample: "a.b", valid: upTo(253, ObjectName)},
	"k8sshortname": {Sample: "a", valid: upTo(63, `^`+label+`$`), within: []string{"k8slongname"}},
	"mac":          {Sample: "00:00:5e:00:53:01", valid: parses(net.ParseMAC)},
	"rgbcolor":     {Sample: "rgb(0,0,0)", doubtful: `^rgb\(`},
	"ssn":          {Sample: "000-00-0000", valid: matches(`^\d{3}[- ]\d\d[- ]\d{4}$`), doubtful: manyDigits},
	"uri":          {Sample: "https://example.com", valid: parses(url.ParseRequestURI)},
	"uuid":         {Sample: "123e4567-e89b-12d3-a456-426614174000", valid: isUUID(`[0-9a-f]`, `[0-9a-f]`)},
	"uuid3":        {Sample: "123e4567-e89b-32d3-a456-426614174000", valid: isUUID(`3`, `[0-9a-f]`), within: []string{"uuid"}},
	"uuid4":        {Sample: "123e4567-e89b-42d3-a456-426614174000", valid: isUUID(`4`, `[89ab]`), within: []string{"uuid"}},
	"uuid5":        {Sample: "123e4567-e89b-52d3-a456-426614174000", valid: isUUID(`5`, `[89ab]`), within: []string{"uuid"}},
}

var named = map[string]*Format{
	"byte":                   keywords["byte"],
	"date":                   keywords["date"],
	"datetime":               keywords["datetime"],
	"uri":                    keywords["uri"],
	"uuid":                   keywords["uuid"],
	"dns1123Label":           keywords["k8sshortname"],
	"dns1123Subdomain":       keywords["k8slongname"],
	"dns1035Label":           {Sample: "a", valid: upTo(63, `^[a-z]([-a-z0-9]*[a-z0-9])?$`)},
	"dns1123LabelPrefix":     {Sample: "a-", valid: upTo(63, `^`+label+`$`), doubtful: `-$`},
	"dns1123SubdomainPrefix": {Sample: "a-", valid: upTo(253, ObjectName), doubtful: `-$`},
	"dns1035LabelPrefix":     {Sample: "a-", valid: upTo(63, `^[a-z]([-a-z0-9]*[a-z0-9])?$`), doubtful: `-$`},
	"labelValue":             {Sample: "a", valid: upTo(63, `^(`+labelValue+`)?$`)},
	"qualifiedName":          {Sample: "a", valid: isQualifiedName},
}

// matches compiles its pattern on first use, which keeps start-up short.
func matches(pattern string) func(string) bool {
	return func(text string) bool { return language.Compile(pattern).MatchString(text) }
}

func upTo(length int, pattern string) func(string) bool {
	return func(text string) bool { return len(text) <= length && matches(pattern)(text) }
}

func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(text string) bool {
		_, err := parse(text)
		return err == nil
	}
}

func isUUID(version, variant string) func(string) bool {
	return matches(`(?i)^[0-9a-f]{8}-?[0-9a-f]{4}-?` + version + `[0-9a-f]{3}-?` + variant + `[0-9a-f]{3}-?[0-9a-f]{12}$`)
}

func isIP(separator string) func(string) bool {
	return func(text string) bool { return net.ParseIP(text) != nil && strings.Contains(text, separator) }
}

func isCIDR(text string) bool {
	_, _, err := net.ParseCIDR(text)
	return err == nil
}

// isDateTime leaves out the one-digit hour that Go's parser takes and the server does not.
func isDateTime(text string) bool {
	_, err := time.Parse(time.RFC3339, text)
	return err == nil && text[len("2006-01-02T15")] == ':'
}

func isQualifiedName(text string) bool {
	prefix, name, qualified := strings.Cut(text, "/")
	if !qualified {
		name = text
	}
	return (!qualified || upTo(253, ObjectName)(prefix)) && upTo(63, `^`+labelValue+`$`)(name)
}
