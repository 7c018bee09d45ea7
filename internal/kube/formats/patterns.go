package formats

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An Outline states a format or a rule for names in regular expressions, for the targets that can run nothing else.
// It takes every string that the server takes.
type Outline struct {
	// Match lists the patterns that must all match, and Reject is one that must not. They are in Go's syntax.
	Match  []string
	Reject string
	// MaxLength is 0 where there is no limit.
	MaxLength int
	// Unchecked says what the outline lets through, if anything.
	Unchecked string
}

// All lists the formats by name.
func All() []*Format {
	return slices.SortedFunc(maps.Values(known), func(a, b *Format) int { return strings.Compare(a.Name, b.Name) })
}

// OrEmpty gives an outline that also takes the empty string.
func (o Outline) OrEmpty() Outline {
	o.Match = slices.Clone(o.Match)
	for i := range o.Match {
		o.Match[i] = `^$|` + o.Match[i]
	}
	return o
}

// Outline gives the rule as regular expressions.
func (n *Name) Outline() Outline { return Outline{Match: n.Patterns, MaxLength: n.MaxLength} }

// Outline gives the format as regular expressions.
func (f *Format) Outline() Outline {
	switch f.Name {
	case "Date":
		return matching(whole(day))
	case "DateTime":
		return matching(whole(day + `[Tt]([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^Tt\n]\d+)?([Zz]|[+-]\d\d:\d\d)([Tt][\s\S]*)?`))
	case "Duration":
		return matching(`^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$|` +
			`\d\s*(?i:(ns|us|µs|ms|s|m|h|hr|d|w|wk)($|(?-i:[^A-Za-zµ]))|nano|micro|milli|sec|min|hour|day|week)`)
	case "IPv4":
		return matching(whole(ipv4(leadingZeros)+`|`+ipv6(leadingZeros)), `[.]`)
	case "IPv6":
		return matching(whole(ipv6("")))
	case "CIDR":
		return matching(whole(ipv4(leadingZeros) + `/0*(3[0-2]|[12]?\d)|` + ipv6(leadingZeros) + `/0*(12[0-8]|1[01]\d|[1-9]?\d)`))
	case "MAC":
		return matching(whole(hardwareAddress(6) + `|` + hardwareAddress(8) + `|` + hardwareAddress(20)))
	case "Hostname":
		const sign = `[0-9\p{S}\p{L}]`
		name := whole(sign + `-?` + sign + `*|(` + sign + `([-0-9\p{S}\p{L}]*` + sign + `)?\.)+\p{L}{2,}`)
		return Outline{Match: []string{name}, Reject: `[^.]{64}`, MaxLength: 255}
	case "URI":
		return Outline{Match: []string{whole(requestURI())}, Reject: `[\x00-\x1F\x7F]`}
	case "ShortName":
		return Label.Outline()
	case "LongName":
		return Subdomain.Outline()
	case "Email":
		return Outline{Match: []string{`[\s\S]@[\s\S]`}, Unchecked: "all but the @"}
	case "CreditCard":
		return Outline{Match: []string{`^\D*(\d\D*){13,16}$`}, Unchecked: "the issuer and the check digit"}
	case "ISBN10":
		return isbn(isbn10)
	case "ISBN13":
		return isbn(isbn13)
	case "ISBN":
		return isbn(isbn10 + `|` + isbn13)
	}
	return matching(f.Pattern)
}

func matching(patterns ...string) Outline { return Outline{Match: patterns} }

func whole(pattern string) string { return `^(?:` + pattern + `)$` }

const (
	leapYear = `(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)`
	day      = `(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|` + leapYear + `-02-29)`

	leadingZeros = `0*`

	isbn10 = `(\d[\s-]*){9}[\dX][\s-]*`
	isbn13 = `(\d[\s-]*){13}`
)

func isbn(digits string) Outline {
	return Outline{Match: []string{`^[\s-]*(?:` + digits + `)$`}, Unchecked: "the check digit"}
}

func ipv4(zeros string) string {
	number := zeros + `(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
	return number + `(\.` + number + `){3}`
}

// ipv6 has a form for each number of groups that may stand before the "::".
func ipv6(zeros string) string {
	var plain, mixed []string
	for before := range 6 {
		plain = append(plain, fmt.Sprintf(`((G:){%d}G)?::(G:){0,%d}`, before, 5-before))
		if before < 5 {
			mixed = append(mixed, fmt.Sprintf(`((G:){%d}G)?::(G:){0,%d}`, before, 4-before))
		}
	}
	const common = `(G:){6}G:|::(G:){6}|`
	address := `((` + common + strings.Join(plain, `|`) + `)G|((G:){6}|::(G:){5}|` + strings.Join(mixed, `|`) + `)` + ipv4(zeros) + `|((G:){0,6}G)?::)`
	return strings.ReplaceAll(address, "G", zeros+hex+`{1,4}`)
}

func hardwareAddress(bytes int) string {
	forms := fmt.Sprintf(`H{2}(:H{2}){%[1]d}|H{2}(-H{2}){%[1]d}|H{4}([.]H{4}){%[2]d}|H{%[3]d}`, bytes-1, bytes/2-1, 2*bytes)
	return strings.ReplaceAll(forms, "H", hex)
}

// requestURI is an absolute URL or an absolute path, as Go's url.ParseRequestURI reads it.
func requestURI() string {
	const (
		character = `([^%/?]|%` + hex + `{2})`
		path      = `(/` + character + `*)*`
		user      = `([-\w.:~!$&'()*+,;=@]|%` + hex + `{2})*@`
		name      = `([-\w.~!$&'()*+,;=\]<>"]|[^\x00-\x7F]|%25|%[89a-fA-F]` + hex + `)*`
	)
	host := `(\[` + ipv6("") + `(%25[^/?@\[]+)?\](:\d*)?|` + name + `((:` + name + `)*:\d*)?)`
	hierarchy := `//(` + user + `)?` + host + path + `|/(` + character + `+` + path + `)?`
	return `\*|(/` + character + `*` + path + `|[A-Za-z][-+.A-Za-z0-9]*:([^/?][^?]*|` + hierarchy + `)?)(\?[^\n]*)?`
}
