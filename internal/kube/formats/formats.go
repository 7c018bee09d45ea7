// Package formats checks strings as the API server does: the values of the format keyword, and the rules for names.
package formats

import (
	"net"
	"net/mail"
	"net/url"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/pattern"
)

// A Format is a value of the format keyword that the server knows.
type Format struct {
	// Name is an identifier for it, as the emitters' helpers are called.
	Name string
	// Words completes the sentence "must be …", and Sample is a string of the format.
	Words, Sample string
	// Pattern, if set, matches exactly the strings of the format, in Go and in JavaScript.
	Pattern string
	check   func(string) bool
	// within lists the formats that take every string of this one.
	within []string
}

// Takes reports whether the server takes a text.
func (f *Format) Takes(text string) bool {
	if f.check != nil {
		return f.check(text)
	}
	return pattern.Compile(f.Pattern).MatchString(text)
}

// Within reports whether other takes every string of f.
func (f *Format) Within(other *Format) bool {
	return f == other || slices.Contains(f.within, other.Name)
}

// Keyword gives the format that a value of the keyword asks of a string, or nil if it rules nothing out.
func Keyword(name string) *Format { return known[strings.ReplaceAll(name, "-", "")] }

// Of gives the format that a schema asks of strings, or nil. In JSON Schema every format is a mere annotation.
// What int32 and float ask of numbers is [model.Schema.Fits].
func Of(s *model.Schema) *Format {
	if s = s.Resolved(); s.Format == "" || s.Dialect != model.Kubernetes || s.Type != model.String && s.Type != model.AnyType {
		return nil
	}
	return Keyword(s.Format)
}

const (
	hex    = `[0-9a-fA-F]`
	base64 = `[A-Za-z0-9+/]`
	octet  = `[\t\n\f\r ]*(?:1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])[\t\n\f\r ]*`
)

func uuid(version, variant string) string {
	return `^` + hex + `{8}-?` + hex + `{4}-?` + version + hex + `{3}-?` + variant + hex + `{3}-?` + hex + `{12}$`
}

// known is keyed as the server compares names: with their case, and without hyphens.
var known = map[string]*Format{
	"bsonobjectid": {Name: "ObjectID", Words: "24 hexadecimal digits", Sample: "507f1f77bcf86cd799439011", Pattern: `^` + hex + `{24}$`},
	"byte": {Name: "Base64", Words: "padded base64", Sample: "aGk=",
		Pattern: `^(?:` + base64 + `{4})*` + base64 + `{2}(?:==|` + base64 + `[A-Za-z0-9+/=])$`},
	"cidr":         {Name: "CIDR", Words: "an address with a prefix length", Sample: "192.0.2.0/24", check: isCIDR},
	"creditcard":   {Name: "CreditCard", Words: "a credit card number", Sample: "4111111111111111", check: isCreditCard},
	"date":         {Name: "Date", Words: "a date", Sample: "2024-01-01", check: parses(ParseDate)},
	"datetime":     {Name: "DateTime", Words: "a date and time with a zone", Sample: "2024-01-01T00:00:00Z", check: isDateTime},
	"duration":     {Name: "Duration", Words: "a duration", Sample: "1h", check: parses(ParseDuration)},
	"email":        {Name: "Email", Words: "an email address", Sample: "a@example.com", check: parses(mail.ParseAddress)},
	"hexcolor":     {Name: "HexColor", Words: "a colour", Sample: "#ffffff", Pattern: `^#?(?:` + hex + `{3}){1,2}$`},
	"hostname":     {Name: "Hostname", Words: "a host name", Sample: "example.com", check: isHostname},
	"ipv4":         {Name: "IPv4", Words: "an IPv4 address", Sample: "192.0.2.1", check: isIPv4},
	"ipv6":         {Name: "IPv6", Words: "an IPv6 address", Sample: "2001:db8::1", check: isIPv6},
	"isbn":         {Name: "ISBN", Words: "an ISBN", Sample: "0321751043", check: func(s string) bool { return isISBN10(s) || isISBN13(s) }},
	"isbn10":       {Name: "ISBN10", Words: "an ISBN of 10 digits", Sample: "0321751043", check: isISBN10, within: []string{"ISBN"}},
	"isbn13":       {Name: "ISBN13", Words: "an ISBN of 13 digits", Sample: "9780321751041", check: isISBN13, within: []string{"ISBN"}},
	"k8slongname":  {Name: "LongName", Words: "a lower-case DNS name", Sample: "a.b", check: Subdomain.Takes},
	"k8sshortname": {Name: "ShortName", Words: "a lower-case DNS label", Sample: "a", check: Label.Takes, within: []string{"LongName"}},
	"mac":          {Name: "MAC", Words: "a MAC address", Sample: "00:00:5e:00:53:01", check: parses(net.ParseMAC)},
	"rgbcolor":     {Name: "RGBColor", Words: "a colour", Sample: "rgb(0,0,0)", Pattern: `^rgb\(` + octet + `,` + octet + `,` + octet + `\)$`},
	"ssn":          {Name: "SSN", Words: "a social security number", Sample: "000-00-0000", Pattern: `^\d{3}[- ]\d\d[- ]\d{4}$`},
	"uri":          {Name: "URI", Words: "an absolute URI or path", Sample: "https://example.com", check: parses(url.ParseRequestURI)},
	"uuid":         {Name: "UUID", Words: "a UUID", Sample: "123e4567-e89b-12d3-a456-426614174000", Pattern: uuid(hex, hex)},
	"uuid3":        {Name: "UUID3", Words: "a UUID of version 3", Sample: "123e4567-e89b-32d3-a456-426614174000", Pattern: uuid(`3`, hex), within: []string{"UUID"}},
	"uuid4":        {Name: "UUID4", Words: "a UUID of version 4", Sample: "123e4567-e89b-42d3-a456-426614174000", Pattern: uuid(`4`, `[89abAB]`), within: []string{"UUID"}},
	"uuid5":        {Name: "UUID5", Words: "a UUID of version 5", Sample: "123e4567-e89b-52d3-a456-426614174000", Pattern: uuid(`5`, `[89abAB]`), within: []string{"UUID"}},
}

func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(text string) bool {
		_, err := parse(text)
		return err == nil
	}
}
